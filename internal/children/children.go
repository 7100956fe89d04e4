// Package children makes the cluster hold the objects that an owner wants. It creates, applies, takes over and
// prunes them, and sends no request for a child that is already as intended.
//
// A domain describes what it wants as a [Desired], which is plain data, and hands it to a [Syncer].
package children

import (
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ErrStale means that the cache is behind the cluster, so whatever was decided from it must be decided again.
// It is no fault: the watch that brings the cache up to date also starts the next pass.
var ErrStale = errors.New("the cache is behind the cluster")

// Desired is everything that one owner wants to exist.
type Desired struct {
	// Labels go on every child, whatever its policy. They must include those that the cache selects by.
	// An object with a child's name and no controller is an orphan, and is adopted, if it has them all or our record.
	Labels map[string]string
	// Children are written in this order.
	Children []Child
	// Keep lists owned objects to leave as they are. Any other that is not among Children is deleted.
	Keep Set
	// KeepOnFailure lists owned objects that are deleted only if every child is as intended, so that a workload does
	// not go before its replacement has come.
	KeepOnFailure Set
}

// Child is one object, and the policy by which it follows the intent once it exists.
type Child struct {
	// Object holds only the fields that we set. The Syncer adds the owner reference.
	Object client.Object
	// Follow is the policy of the fields that are in none of the Parts.
	Follow Follow
	// Parts give some fields a policy of their own. A field belongs to the first part that names it or a parent.
	Parts []Part
	// Needs lists earlier children. This one is not written while one of them is missing, is being deleted, or has
	// met a passing fault.
	Needs []client.Object
	// After lists earlier children too, but more strictly. This one is written only while they are as intended.
	After []client.Object
}

// Part is a group of fields that follow the intent together.
type Part struct {
	// Name is stored on the child, so it must stay the same from release to release.
	Name   string
	Paths  []Path
	Follow Follow
	// Inputs is a [Digest] of what the user wrote to get these fields. OnNewInputs needs it.
	Inputs string
	// Outdated says that a predecessor's child was made from other inputs. Otherwise a takeover presumes the same.
	Outdated bool
	// Exclusive makes it drift for another writer to add to the part's lists, selectors, resources or data.
	Exclusive bool
}

// Path leads from the top of an object to a field, through maps only.
type Path []string

// Follow says when the fields of an existing child are brought into line with the intent.
type Follow int

const (
	// Always applies every change of intent, and repairs drift.
	Always Follow = iota
	// OnNewInputs holds a change of intent until the part's Inputs change too. Thus neither a takeover nor a new
	// release of ours restarts anything.
	OnNewInputs
	// Never holds the fields at their live values.
	Never
	// Recreate is Always for fields that cannot change: the child is deleted and made again.
	Recreate
)

// Result is what came of a Sync.
type Result struct {
	// Live is the owner's children, as they are after the writes. It includes those that are still being deleted.
	Live Set
	// Failures lists the children that could not be written or deleted.
	Failures []Failure
	// Updated lists the parts of existing children that were rewritten.
	Updated []Change
	// Pending lists the parts whose policy holds back a change.
	Pending []Change
	// RetryAfter is the time until a failure is next tried, or zero.
	RetryAfter time.Duration
}

// Change names a part of a child that differs, or differed, from the intent.
type Change struct {
	Child Key
	// Part is the part's name, or "object" for the fields that are in none.
	Part string
	// Edited is false if the user's inputs are the same, and only our rendering of them is new.
	Edited bool
}

// Failure says why one child is not as intended.
type Failure struct {
	Child Key
	Cause Cause
	// Message names the child, the cause and the next step.
	Message string
}

// Cause sorts failures. Its values are fit to be the reason of a condition.
type Cause string

const (
	// Refused means that the API server or an admission policy will not accept the request.
	Refused Cause = "ChildRefused"
	// NameTaken means that someone else's object has the child's name.
	NameTaken Cause = "NameTaken"
	// Terminating means that the child is being deleted, and can be made again only once it has gone.
	Terminating Cause = "ChildTerminating"
	// Fault means that the request failed in a way that may pass.
	Fault Cause = "WriteFailed"
)
