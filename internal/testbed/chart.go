package testbed

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Chart says how to install a controller's Helm chart.
type Chart struct {
	// Name is the chart's folder in deploy/, or an absolute path.
	Name string
	// Namespace must exist.
	Namespace string
	// Set holds values as `helm --set` takes them: "clusterScoped=true".
	Set []string
}

// Release is an installed chart, whose controller is left for [Cluster.Run] to start.
type Release struct {
	// Identity is that of the chart's service account.
	Identity
	container corev1.Container
	webhooks  *webhookService
}

// Install applies what the chart renders, other than its CRDs. The Deployment is only validated.
// The chart's webhooks are sent to the controllers that run the release's Command, and fail closed while none does.
func (c *Cluster) Install(ctx context.Context, chart Chart) (*Release, error) {
	objects, err := c.render(ctx, chart)
	if err != nil {
		return nil, err
	}
	webhooks, err := c.routeWebhooks(ctx, objects)
	if err != nil {
		return nil, err
	}
	var deployment appsv1.Deployment
	for _, object := range objects {
		var options []client.ApplyOption
		if object.GetKind() == "Deployment" {
			options = append(options, client.DryRunAll)
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &deployment); err != nil {
				return nil, err
			}
		}
		if err := c.apply(ctx, chart.Namespace, object, options...); err != nil {
			return nil, err
		}
	}
	pod := deployment.Spec.Template.Spec
	if len(pod.Containers) == 0 {
		return nil, fmt.Errorf("the chart %s has no Deployment", chart.Name)
	}
	identity, err := c.ServiceAccount(ctx, chart.Namespace, pod.ServiceAccountName)
	if err != nil {
		return nil, err
	}
	return &Release{Identity: identity, container: pod.Containers[0], webhooks: webhooks}, nil
}

func (c *Cluster) render(ctx context.Context, chart Chart) ([]*unstructured.Unstructured, error) {
	programs, err := Fetch(ctx, "helm", c.progress)
	if err != nil {
		return nil, err
	}
	dir := chart.Name
	if !filepath.IsAbs(dir) {
		dir = filepath.Join("deploy", dir)
	}
	args := []string{"template", filepath.Base(dir), dir, "--namespace", chart.Namespace}
	for _, value := range chart.Set {
		args = append(args, "--set", value)
	}
	manifests, err := output(ctx, nil, filepath.Join(programs, "helm"), args...)
	if err != nil {
		return nil, err
	}
	return decodeManifests(manifests)
}

// Command runs a binary as the chart's pod would, with further arguments, which override the chart's.
// Of the pod's variables it has those with a literal value.
func (r *Release) Command(binary string, args ...string) Command {
	command := Command{Binary: binary, Args: slices.Concat(r.container.Args, args), As: r.Identity, webhooks: r.webhooks}
	for _, variable := range r.container.Env {
		if variable.ValueFrom == nil {
			command.Env = append(command.Env, variable.Name+"="+variable.Value)
		}
	}
	return command
}
