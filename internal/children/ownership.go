package children

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// claims is the tree of fields that a manager owns, as managedFields spells it: "f:name" for a field of a map.
type claims map[string]claims

// formerManagers returns those whose updates made the child: ourselves, since a create counts as an update, and the
// predecessor. Its name varies, but it is the one that owns the controller reference.
func formerManagers(live client.Object, manager string, owner types.UID) sets.Set[string] {
	managers := sets.New(manager)
	for _, entry := range live.GetManagedFields() {
		references := claimsOf(entry)["f:metadata"]["f:ownerReferences"]
		if _, owns := references[fmt.Sprintf(`k:{"uid":%q}`, owner)]; owns {
			managers.Insert(entry.Manager)
		}
	}
	return managers
}

// ourClaims returns the fields that are ours, or will be once the former managers' have been handed over.
func ourClaims(live client.Object, manager string, former sets.Set[string]) (claims, error) {
	upgraded := &metav1.PartialObjectMetadata{}
	upgraded.SetManagedFields(slices.Clone(live.GetManagedFields()))
	if err := csaupgrade.UpgradeManagedFields(upgraded, former, manager); err != nil {
		return nil, fmt.Errorf("read the field managers of %s: %w", KeyOf(live), err)
	}
	for _, entry := range upgraded.GetManagedFields() {
		if entry.Manager == manager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.Subresource == "" {
			return claimsOf(entry), nil
		}
	}
	return claims{}, nil
}

func claimsOf(entry metav1.ManagedFieldsEntry) claims {
	var tree claims
	if json.Unmarshal(mustMarshal(entry.FieldsV1), &tree) != nil {
		return nil
	}
	return tree
}

// byField reports whether the claims pick fields out of a map, rather than cover a value whole.
func (c claims) byField() bool {
	for key := range c {
		if key == "." || strings.HasPrefix(key, "f:") {
			return true
		}
	}
	return false
}

// filter returns the claimed fields of an object. A list counts whole if any of it is claimed.
func (c claims) filter(all fields) fields {
	claimed := fields{}
	for name, value := range all {
		below, ok := c["f:"+name]
		if !ok {
			continue
		}
		if nested, isMap := value.(fields); isMap && below.byField() {
			value = below.filter(nested)
		}
		claimed[name] = value
	}
	return claimed
}

// nullDropped makes a merge patch remove the claimed fields that it no longer sets, as an apply would.
func (c claims) nullDropped(patch, live fields) {
	for name, value := range live {
		below, claimed := c["f:"+name]
		if !claimed && c.byField() {
			continue
		}
		nested, isMap := value.(fields)
		wanted, stillSet := patch[name]
		if wanted, ok := wanted.(fields); ok && isMap {
			below.nullDropped(wanted, nested)
		}
		if stillSet {
			continue
		}
		patch[name] = nil
		if isMap && below.byField() && !contains("", below.filter(nested), nested) {
			shared := fields{} // Another writer has fields in this map, so only ours go.
			below.nullDropped(shared, nested)
			patch[name] = shared
		}
	}
}
