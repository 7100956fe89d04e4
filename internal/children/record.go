package children

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Annotation is where a child records what was last written to it. It shows what we have since dropped from the
// intent, which the child's fields cannot, and it survives a restart.
const Annotation = "quintet.io/applied"

// record is the annotation's content, by part name. Every later release must be able to read it.
type record map[string]applied

type applied struct {
	// Digest is of the intent. It is empty if the live fields are a predecessor's, and differ from ours.
	Digest string `json:"digest,omitempty"`
	// Inputs is Part.Inputs at the time.
	Inputs string `json:"inputs,omitempty"`
	// Rewritten is a digest of the values that the server stored in place of ours, if there were any. They are not
	// drift: sending ours again would change nothing.
	Rewritten string `json:"rewritten,omitempty"`
}

// recordOf returns a child's record. One that is missing or mangled is empty, and the child is taken over anew.
func recordOf(live client.Object) record {
	var r record
	if json.Unmarshal([]byte(live.GetAnnotations()[Annotation]), &r) != nil {
		return nil
	}
	return r
}

func (r record) String() string {
	return string(mustMarshal(r))
}

// Digest returns a short fingerprint of a value's JSON.
func Digest[T any](value T) string {
	sum := sha256.Sum256(mustMarshal(value))
	return hex.EncodeToString(sum[:12])
}

func mustMarshal[T any](value T) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("%T is not plain data: %v", value, err))
	}
	return encoded
}

// HasNewInputs reports whether the inputs differ from those that the live child records for the part.
// A predecessor's child records none, and is presumed to be made from the present ones unless it is Outdated.
func (p Part) HasNewInputs(live client.Object) bool {
	was, known := recordOf(live)[p.Name]
	return known && was.Inputs != p.Inputs || !known && p.Outdated
}
