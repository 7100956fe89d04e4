package rig

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// requests are for a Promise that has a configure pipeline and a delete pipeline. Their pods are simulated, and so make
// no Work.
type requests struct{ series }

// Requests returns the platform's second workload, which runs pipelines.
func (r *Rig) Requests() Workload {
	return requests{series{r, "requests", requestManifest, Conditions("Reconciled")}}
}

func requestManifest(name string, revision int) string {
	return fmt.Sprintf(`{apiVersion: rig.quintet.io/v1, kind: Order, metadata: {name: %s}, spec: {revision: %d}}`, name, revision)
}

const promiseManifest = `
apiVersion: platform.kratix.io/v1alpha1
kind: Promise
metadata: {name: order}
spec:
  api:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: orders.rig.quintet.io}
    spec:
      group: rig.quintet.io
      scope: Namespaced
      names: {kind: Order, plural: orders, singular: order}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec: {type: object, properties: {revision: {type: integer}}}
  workflows:
    resource:
      configure: &pipelines
        - apiVersion: platform.kratix.io/v1alpha1
          kind: Pipeline
          metadata: {name: fill}
          spec:
            containers: [{name: script, image: "busybox:1.37"}]
      delete: *pipelines
`

func (r requests) SetUp(ctx context.Context) error {
	if err := r.series.SetUp(ctx); err != nil {
		return err
	}
	return r.establish(ctx, r.parse(promiseManifest), Conditions("Available", "Reconciled"))
}

func (requests) Expected(n, _ int) map[string]string {
	return map[string]string{"ResourceBinding " + Name(n): "", "Jobs " + Name(n): ""}
}

// Inventory has one entry for all of a request's Jobs, and another for each that repeats a run.
func (r requests) Inventory(ctx context.Context) (Inventory, error) {
	var bindings platformv1.ResourceBindingList
	var jobs batchv1.JobList
	for _, list := range []client.ObjectList{&bindings, &jobs} {
		if err := r.rig.Client.List(ctx, list, client.InNamespace(r.namespace)); err != nil {
			return nil, err
		}
	}
	inventory, runs := Inventory{}, map[string]bool{}
	for _, binding := range bindings.Items {
		inventory.add("ResourceBinding "+binding.Labels[platformv1.LabelResourceName], Thing{Identity: string(binding.UID)})
	}
	for _, job := range jobs.Items {
		request := job.Labels[platformv1.LabelResourceName]
		run := request + job.Labels[platformv1.LabelWorkflowAction] + job.Labels[platformv1.LabelHash]
		if runs[run] {
			inventory["Job "+job.Name+" of "+request] = Thing{}
		}
		inventory["Jobs "+request], runs[run] = Thing{}, true
	}
	return inventory, nil
}
