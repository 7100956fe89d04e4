package children

import (
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// wholeObject is the name of the part that holds whatever no other part names.
const wholeObject = "object"

// intent is a child split into its parts. The last is wholeObject.
type intent struct {
	key   Key
	parts []intendedPart
}

type intendedPart struct {
	Part
	fields fields
	digest string
}

func newIntent(child Child) (*intent, error) {
	in := &intent{key: KeyOf(child.Object)}
	for _, part := range slices.Concat(child.Parts, []Part{{Name: wholeObject, Follow: child.Follow}}) {
		in.parts = append(in.parts, intendedPart{Part: part})
	}
	all, err := fieldsOf(child.Object)
	if err != nil {
		return nil, err
	}
	for i, piece := range in.split(all) {
		in.parts[i].fields, in.parts[i].digest = piece, Digest(piece)
	}
	return in, nil
}

// split takes an object's fields apart, into one piece for each part.
func (in *intent) split(all fields) []fields {
	cut(all, Path{"metadata", "annotations", Annotation})
	pieces := make([]fields, 0, len(in.parts))
	for _, part := range in.parts[:len(in.parts)-1] {
		pieces = append(pieces, cut(all, part.Paths...))
	}
	return append(pieces, all)
}

// record is what a child records when it has all of this intent.
func (in *intent) record() record {
	r := make(record, len(in.parts))
	for _, part := range in.parts {
		r[part.Name] = applied{Digest: part.digest, Inputs: part.Inputs}
	}
	return r
}

// fingerprint changes whenever the intent or its policy does.
func (in *intent) fingerprint() string {
	var fingerprint []byte
	for _, part := range in.parts {
		fingerprint = append(append(fingerprint, part.digest+part.Inputs...), byte(part.Follow&0xff))
	}
	return Digest(fingerprint)
}

// difference is what it takes to bring a live child into line, as far as its policy allows.
type difference struct {
	// record is what the child should record afterwards.
	record record
	// held says, for each part, whether it keeps its live values.
	held    []bool
	updated []Change
	pending []Change
}

func (in *intent) compare(live client.Object) (difference, error) {
	all, err := fieldsOf(live)
	if err != nil {
		return difference{}, err
	}
	pieces, recorded := in.split(all), recordOf(live)
	d := difference{record: in.record(), held: make([]bool, len(in.parts))}
	for i, part := range in.parts {
		intact := contains("", pieces[i], part.fields)
		was, known := recorded[part.Name]
		if !known {
			was.Inputs = part.Inputs
			if intact {
				was.Digest = part.digest
			}
		}
		newIntent, newInputs := was.Digest != part.digest, was.Inputs != part.Inputs
		change := Change{Child: in.key, Part: part.Name, Edited: newInputs || part.Inputs == ""}

		switch {
		case part.Follow == Never, part.Follow == OnNewInputs && newIntent && !newInputs:
			d.held[i], d.record[part.Name] = true, was
			if newIntent {
				d.pending = append(d.pending, change)
			}
		case newIntent, !intact:
			d.updated = append(d.updated, change)
		default:
			// A predecessor may have set more here than we do. A change to another part must not drop that.
			d.held[i] = part.Follow == OnNewInputs
		}
	}
	return d, nil
}

// body returns the fields to write: the intent, except that held parts have what we own of the live child.
func (in *intent) body(d difference, ownedLive fields) fields {
	body := fields{}
	for i, piece := range in.split(ownedLive) {
		if !d.held[i] {
			piece = in.parts[i].fields
		}
		merge(body, piece)
	}
	return body
}
