package scaling

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/userdata"
	"github.com/quintet-io/quintet/internal/children"
)

const (
	gp3IOPS       = 3000
	gp3Throughput = 125
)

// drift names the settings in which AWS differs from the intent. If none does, it records that the launch is in use.
func (d *decision) drift(have *cloud.Launch) []string {
	reading := d.readUserData(have.UserData)
	differences := append(fieldDrift(d.intent.Launch, *have), reading.differences...)
	if len(differences) == 0 {
		d.accept(reading)
	}
	return differences
}

func fieldDrift(want, have cloud.Launch) (differences []string) {
	for field, same := range map[string]bool{
		"image":                 want.Image == have.Image,
		"instanceType":          want.InstanceType == have.InstanceType,
		"keyPairName":           want.KeyName == have.KeyName,
		"instanceProfileName":   want.ProfileARN == have.ProfileARN,
		"securityGroups":        sameSet(want.SecurityGroups, have.SecurityGroups),
		"volumes":               sameVolumes(want.Volumes, have.Volumes),
		"metadataOptions":       sameMetadata(want.Metadata, have.Metadata),
		"placement":             plainPlacement(want.Placement) == plainPlacement(have.Placement),
		"spotPrice":             price(want.SpotPrice) == price(have.SpotPrice),
		"licenseSpecifications": sameSet(want.Licenses, have.Licenses),
		"tagSpecifications":     maps.EqualFunc(want.Tags, have.Tags, maps.Equal),
	} {
		if !same {
			differences = append(differences, field)
		}
	}
	slices.Sort(differences)
	return differences
}

func sameSet(a, b []string) bool { return sets.New(a...).Equal(sets.New(b...)) }

func price(text string) float64 {
	amount, _ := strconv.ParseFloat(text, 64)
	return amount
}

func plainPlacement(p cloud.Placement) cloud.Placement {
	p.Tenancy = cmp.Or(p.Tenancy, "default")
	return p
}

// sameMetadata takes AWS's default for a setting that is left to it. The reverse does not hold for tokens and hops,
// since an image can bring defaults of its own.
func sameMetadata(want, have cloud.Metadata) bool {
	return cmp.Or(want.Endpoint, "enabled") == cmp.Or(have.Endpoint, "enabled") &&
		cmp.Or(want.InstanceTags, "disabled") == cmp.Or(have.InstanceTags, "disabled") &&
		(want.Tokens == have.Tokens || want.Tokens == "" && have.Tokens == "optional") &&
		(want.HopLimit == have.HopLimit || want.HopLimit == 0 && have.HopLimit == 1)
}

func sameVolumes(want, have []cloud.Volume) bool {
	byDevice := func(volumes []cloud.Volume) []cloud.Volume {
		return slices.SortedFunc(slices.Values(volumes), func(a, b cloud.Volume) int { return cmp.Compare(a.Device, b.Device) })
	}
	return slices.EqualFunc(byDevice(want), byDevice(have), func(want, have cloud.Volume) bool {
		return want.Device == have.Device && want.Type == have.Type && want.SnapshotID == have.SnapshotID &&
			(want.Size == have.Size || want.Size == 0 && want.SnapshotID != "") &&
			cmp.Or(want.IOPS, gp3IOPS) == cmp.Or(have.IOPS, gp3IOPS) &&
			cmp.Or(want.Throughput, gp3Throughput) == cmp.Or(have.Throughput, gp3Throughput) &&
			ptr.Deref(want.Encrypted, false) == ptr.Deref(have.Encrypted, false) &&
			ptr.Deref(want.DeleteOnTermination, true) == ptr.Deref(have.DeleteOnTermination, true)
	})
}

// reading is what existing user data means to the intent.
type reading struct {
	differences []string
	// adopted is the digest of a text that we did not write.
	adopted    string
	unreadable bool
	// pending names the inputs that it lacks, and that alone must replace no node.
	pending []string
	// lifecycle is the value of that label in it.
	lifecycle string
}

func (d *decision) readUserData(text string) reading {
	record := d.plan.Status.Launch
	found, lifecycle := d.examine(text)
	r := reading{lifecycle: lifecycle, pending: found.Pending, unreadable: found.Verdict == userdata.Unreadable}
	var agrees bool
	switch found.Verdict {
	case userdata.Sealed:
		agrees = found.Fingerprint == d.intent.fingerprint
	case userdata.Tampered:
	default:
		r.adopted = children.Digest(text)
		sameInputs := record.Inputs == d.intent.fingerprint
		switch {
		case record.AdoptedUserData == r.adopted:
			agrees = sameInputs
		case record.AdoptedUserData != "" && sameInputs:
			// The adopted text was replaced though the spec is as it was, so someone edited it in AWS.
		default:
			agrees = found.Verdict == userdata.Agrees || r.unreadable && record.Inputs == ""
		}
	}
	if !agrees {
		if r.differences = found.Differences; len(r.differences) == 0 {
			r.differences = []string{"userData"}
		}
	}
	return r
}

// examine allows for a wrong lifecycle label, which the predecessor gave to nodes whose spot price it ignored.
func (d *decision) examine(text string) (found userdata.Examination, lifecycle string) {
	lifecycle = d.plan.Status.Lifecycle
	if found = userdata.Examine(text, d.node(lifecycle)); found.Verdict != userdata.Differs {
		return found, lifecycle
	}
	for _, other := range []string{v1alpha1.LifecycleSpot, v1alpha1.LifecycleMixed, v1alpha1.LifecycleNormal} {
		if lenient := userdata.Examine(text, d.node(other)); lenient.Verdict == userdata.Agrees {
			lenient.Pending = append(lenient.Pending, "the true lifecycle label")
			return lenient, other
		}
	}
	return found, lifecycle
}

func (d *decision) accept(r reading) {
	record := &d.plan.Status.Launch
	record.Inputs, record.AdoptedUserData = d.intent.fingerprint, r.adopted
	d.lifecycleLabel = r.lifecycle
	if d.intent.err != nil {
		d.plan.Notef("The launch settings cannot change until this is corrected: %v", d.intent.err)
	}
	if r.unreadable {
		d.plan.Notef("The user data in use could not be compared with the spec, and is kept until the launch settings change")
	}
	if len(r.pending) > 0 {
		d.plan.Notef("The user data in use lacks %s, which the next change of launch settings brings", strings.Join(r.pending, ", "))
	}
}
