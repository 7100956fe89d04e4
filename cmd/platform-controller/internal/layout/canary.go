package layout

import (
	"context"
	"errors"
	"io/fs"
	"path"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

var (
	canaryNamespace = []byte(`apiVersion: v1
kind: Namespace
metadata:
  name: kratix-worker-system
spec: {}
status: {}
`)
	canaryConfigMap = []byte(`apiVersion: v1
kind: ConfigMap
metadata:
  name: kratix-info
  namespace: kratix-worker-system
data:
  canary: this cluster receives the files that the platform delivers
`)
)

func (s Site) canaries() []store.File {
	var dependencies, resources string
	if s.Mode == v1alpha1.FilepathNested {
		dependencies, resources = "dependencies", "resources"
	}
	return []store.File{
		{Path: path.Join(dependencies, "kratix-canary-namespace.yaml"), Content: canaryNamespace},
		{Path: path.Join(resources, "kratix-canary-configmap.yaml"), Content: canaryConfigMap},
	}
}

// WriteCanaries returns the change that adds the canary files that are missing. One with other wording does its job.
func (s Site) WriteCanaries(ctx context.Context, files store.Files) (store.Change, error) {
	var change store.Change
	for _, canary := range s.canaries() {
		canary.Path = s.full(canary.Path)
		if _, err := files.Read(ctx, canary.Path); errors.Is(err, fs.ErrNotExist) {
			change.Write = append(change.Write, canary)
		} else if err != nil {
			return store.Change{}, err
		}
	}
	return change, nil
}

// RemoveCanaries returns the change that removes the canary files.
func (s Site) RemoveCanaries() store.Change {
	var change store.Change
	for _, canary := range s.canaries() {
		change.Remove = append(change.Remove, s.full(canary.Path))
	}
	return change
}
