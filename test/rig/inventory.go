package rig

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clowderv1 "github.com/quintet-io/quintet/api/clowder/v1alpha1"
)

// revisionVariable carries an object's revision into the pods that are made for it.
const revisionVariable = "REVISION"

// present is the identity of a thing that has no other, and must never be missing.
const present = "present"

// Inventory holds things by a name such as "Secret item0007-db".
type Inventory map[string]Thing

// Thing is a child, a file, a bucket or a resource in AWS.
type Thing struct {
	// State is what an edit changes, if anything. Usually it is the revision.
	State string
	// Identity is set if the thing must last, unchanged, for as long as its object: a UID, or a digest of a credential.
	Identity string
	// Stays is set if it is meant to outlive its object.
	Stays bool
}

var numbered = regexp.MustCompile(`item(\d{4})`)

// Owner returns the number of the object that a thing was made for, if its name has one.
func Owner(thing string) (n int, found bool) {
	match := numbered.FindStringSubmatch(thing)
	if match == nil {
		return 0, false
	}
	n, err := strconv.Atoi(match[1])
	return n, err == nil
}

// Describe returns the entry that an object of a built-in kind has in an inventory.
func Describe(object client.Object) (name string, thing Thing) {
	thing.Identity = string(object.GetUID())
	kind := object.GetObjectKind().GroupVersionKind().Kind
	switch object := object.(type) {
	case *corev1.Secret:
		kind = "Secret"
		if object.Data[clowderv1.ConfigKey] == nil { // A config follows its app, and is no credential.
			thing.Identity += fmt.Sprintf(" %.6x", sha256.Sum256(fmt.Append(nil, object.Data)))
		}
	case *corev1.PersistentVolumeClaim:
		kind = "PersistentVolumeClaim"
	case *corev1.Service:
		kind, thing = "Service", Thing{}
	case *corev1.ConfigMap:
		kind = "ConfigMap"
	case *corev1.ServiceAccount:
		kind = "ServiceAccount"
	case *corev1.Pod:
		kind = "Pod"
		if revision := revisionOf(object.Spec); revision != "" { // An edit replaces only these.
			thing = Thing{State: revision}
		}
	case *appsv1.Deployment:
		kind, thing.State = "Deployment", revisionOf(object.Spec.Template.Spec)
	case *appsv1.StatefulSet:
		kind, thing.State = "StatefulSet", revisionOf(object.Spec.Template.Spec)
	}
	if object.GetDeletionTimestamp() != nil {
		thing.State = "terminating"
	}
	return kind + " " + object.GetName(), thing
}

func revisionOf(pod corev1.PodSpec) string {
	for _, container := range pod.Containers {
		for _, variable := range container.Env {
			if variable.Name == revisionVariable {
				return variable.Value
			}
		}
	}
	return ""
}

// children lists the namespace's Secrets, claims and Services, and its objects of further kinds.
func (s series) children(ctx context.Context, lists ...client.ObjectList) (Inventory, error) {
	inventory := Inventory{}
	for _, list := range append(lists, &corev1.SecretList{}, &corev1.PersistentVolumeClaimList{}, &corev1.ServiceList{}) {
		if err := s.rig.Client.List(ctx, list, client.InNamespace(s.namespace)); err != nil {
			return nil, err
		}
		err := meta.EachListItem(list, func(item runtime.Object) error {
			name, thing := Describe(item.(client.Object))
			inventory[name] = thing
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return inventory, nil
}

// add keeps a second thing of one name apart from the first.
func (i Inventory) add(name string, thing Thing) {
	if _, taken := i[name]; taken {
		i.add(name+", again", Thing{State: thing.State})
		return
	}
	i[name] = thing
}
