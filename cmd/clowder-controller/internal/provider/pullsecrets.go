package provider

import (
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/internal/children"
)

const copySuffix = "-clowder-copy"

// PullSecrets returns the environment's pull secrets that exist, and an error for the others.
func (in Input) PullSecrets() ([]*corev1.Secret, error) {
	var sources []*corev1.Secret
	var faults []error
	for _, name := range in.Modes().PullSecrets {
		if source := in.Secret(name.Namespace, name.Name); source != nil {
			sources = append(sources, source)
		} else {
			faults = append(faults, MissingSecret("pullsecrets", name.Namespace, name.Name))
		}
	}
	return sources, errors.Join(faults...)
}

// CopyPullSecrets returns a copy, in each of those namespaces, of each pull secret that exists.
func (in Input) CopyPullSecrets(namespaces ...string) []children.Child {
	var copies []children.Child
	sources, _ := in.PullSecrets()
	for _, source := range sources {
		for _, namespace := range namespaces {
			metadata := Meta(namespace, in.copyName(source.Name), in.EnvLabels(nil))
			child := Exactly(&corev1.Secret{ObjectMeta: metadata, Type: source.Type, Data: source.Data}, children.Path{"data"})
			child.Parts = append(child.Parts, children.Part{Name: "type", Paths: []children.Path{{"type"}}, Follow: children.Recreate})
			copies = append(copies, child)
		}
	}
	return copies
}

// PullSecretCopies returns references to the copies.
func (in Input) PullSecretCopies() []corev1.LocalObjectReference {
	var copies []corev1.LocalObjectReference
	for _, source := range in.Modes().PullSecrets {
		if reference := (corev1.LocalObjectReference{Name: in.copyName(source.Name)}); !slices.Contains(copies, reference) {
			copies = append(copies, reference)
		}
	}
	return copies
}

// LivePullSecretCopies returns the keys of the copies that exist, wanted or not.
func (in Input) LivePullSecretCopies() []children.Key {
	var copies []children.Key
	for _, secret := range children.All[*corev1.Secret](in.Live) {
		if strings.HasSuffix(secret.Name, copySuffix) {
			copies = append(copies, children.KeyOf(secret))
		}
	}
	return copies
}

func (in Input) copyName(source string) string {
	return in.Env.Name + "-" + source + copySuffix
}
