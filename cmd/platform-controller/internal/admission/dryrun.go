package admission

import (
	"context"
	"fmt"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
)

// The API server's errors are quoted here, not wrapped: a wrapped one would replace the whole answer, and read as if it
// were about the Promise.

// tryCRD asks the API server whether it would take the CRD, as a new one or as an update.
func (p promises) tryCRD(ctx context.Context, parsed *definition.Definition) error {
	if parsed.CRD == nil {
		return nil
	}
	raced := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	err := retry.OnError(retry.DefaultRetry, raced, func() error {
		var live apiextensionsv1.CustomResourceDefinition
		if err := p.dryRun.Get(ctx, client.ObjectKeyFromObject(parsed.CRD), &live); apierrors.IsNotFound(err) {
			return p.dryRun.Create(ctx, parsed.CRD.DeepCopy())
		} else if err != nil {
			return err
		}
		if err := definition.Claim(parsed.Name, &live); err != nil {
			return err
		}
		return p.dryRun.Update(ctx, parsed.Merge(&live))
	})
	if err != nil {
		return fmt.Errorf("spec.api: %s", err.Error())
	}
	return nil
}

// tryJobs asks the API server whether it would take each pipeline's Job.
func (p promises) tryJobs(ctx context.Context, parsed *definition.Definition) error {
	for _, job := range pipeline.Samples(parsed, p.settings) {
		where := fmt.Sprintf("spec.workflows.%s.%s: pipeline %q", job.Labels[v1alpha1.LabelWorkflowType],
			job.Labels[v1alpha1.LabelWorkflowAction], job.Labels[v1alpha1.LabelPipelineName])
		switch err := client.IgnoreAlreadyExists(p.dryRun.Create(ctx, job)); {
		case apierrors.IsNotFound(err) && parsed.PipelineNamespace != "":
			return fmt.Errorf("spec.workflows.config.pipelineNamespace: there is no namespace %q; create it first", job.Namespace)
		case err != nil:
			return fmt.Errorf("%s gives a Job that the API server refuses: %s", where, err.Error())
		}
	}
	return nil
}
