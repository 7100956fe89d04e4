package controller

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/defaults"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/metrics"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/spec"
)

// refusal is a fault that is found before AWS is asked anything.
type refusal struct {
	error
	stage metrics.Reason
}

func (r *refusal) Unwrap() error { return r.error }

func invalid(format string, args ...any) error {
	return &refusal{provision.Faultf(provision.ReasonInvalidSpec, format, args...), metrics.ResourceValidation}
}

// prepare makes the subject of a live group.
func (p *pass) prepare(ctx context.Context) (err error) {
	if len(p.stored.Unreadable) > 0 {
		return invalid("The spec is invalid: %s cannot be read", strings.Join(p.stored.Unreadable, ", "))
	}
	if err := p.applyDefaults(ctx); err != nil {
		return err
	}
	group := p.subject.Group
	if p.notes, err = spec.Prepare(group, p.settings.DefaultType); err != nil {
		return invalid("The spec is invalid: %v", err)
	}
	status := &group.Status
	p.subject.Cluster = spec.ClusterName(group)
	switch {
	case hasResources(status) && status.Provisioner != "" && !strings.EqualFold(status.Provisioner, group.Spec.Provisioner):
		return invalid("provisioner cannot change from %s; change it back, and make a new group instead", status.Provisioner)
	case status.ClusterName != "" && !strings.EqualFold(status.ClusterName, p.subject.Cluster):
		return &refusal{provision.ClusterChanged(status.ClusterName), metrics.ResourceValidation}
	}
	status.Provisioner, status.Strategy = group.Spec.Provisioner, group.Spec.Strategy.Type
	p.subject.Rival, err = p.claims.rivalOf(ctx, p.kube.Client, p.subject)
	return err
}

// prepareDeletion goes by the status where it can, since the spec may be in any state. It returns no provisioner for
// a group that can never have made anything.
func (p *pass) prepareDeletion(ctx context.Context) (provisioner provision.Provisioner, err error) {
	defaultsErr := p.applyDefaults(ctx)
	group := p.subject.Group
	_, _ = spec.Prepare(group, p.settings.DefaultType) // Only for its spellings.
	status := &group.Status
	status.Provisioner = cmp.Or(strings.ToLower(status.Provisioner), group.Spec.Provisioner)
	if p.subject.Cluster = recordedCluster(group); p.subject.Cluster == "" {
		if defaultsErr != nil {
			return nil, defaultsErr
		}
		// AWS would refuse for ever to look for things that are named after an impossible cluster.
		if p.subject.Cluster = spec.ClusterName(group); !names.IsCluster(p.subject.Cluster) {
			return nil, nil
		}
	}
	if provisioner = p.provisioners[status.Provisioner]; provisioner == nil {
		return nil, nil
	}
	p.subject.Rival, err = p.claims.rivalOf(ctx, p.kube.Client, p.subject)
	return provisioner, err
}

// recordedCluster returns the cluster that a status names, or "". The predecessor's has it only within a name.
func recordedCluster(group *v1alpha1.InstanceGroup) string {
	cluster, named := strings.CutSuffix(group.Status.ActiveScalingGroupName, "-"+group.Namespace+"-"+group.Name)
	if group.Status.ClusterName != "" || !named {
		return group.Status.ClusterName
	}
	return cluster
}

// +kubebuilder:rbac:groups="",resources=namespaces,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=configmaps,resourceNames=instance-manager,verbs=list;watch

func (p *pass) applyDefaults(ctx context.Context) error {
	group := p.subject.Group
	key := client.ObjectKey{Namespace: p.settings.ConfigNamespace, Name: defaults.ConfigMapName}
	var config corev1.ConfigMap
	if err := p.kube.Client.Get(ctx, key, &config); err != nil {
		group.Status.ConfigMD5 = ""
		return client.IgnoreNotFound(err)
	}
	// A namespace that the cache lacks is an error, since it may be one that is excluded.
	namespace := namespaceMetadata()
	if err := p.kube.Client.Get(ctx, client.ObjectKey{Name: group.Namespace}, namespace); err != nil {
		return &refusal{fmt.Errorf("read its namespace: %w", err), metrics.GetRequest}
	}
	if isExcluded(namespace) {
		group.Status.ConfigMD5 = ""
		return nil
	}

	group.Status.ConfigMD5 = defaults.Digest(&config)
	platform, err := p.platform.parse(&config)
	stage := metrics.UnmarshalDefaults
	if err == nil {
		group, err = platform.Apply(group)
		stage = metrics.ApplyDefaults
	}
	if err != nil {
		return &refusal{provision.Faultf("InvalidDefaults", "The ConfigMap %s is invalid: %v", key, err), stage}
	}
	p.subject.Group = group
	return nil
}

func namespaceMetadata() *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"}}
}

func isExcluded(namespace client.Object) bool {
	return strings.EqualFold(namespace.GetAnnotations()[v1alpha1.AnnotationConfigExcluded], "true")
}

// platformCache parses each version of the ConfigMap once.
type platformCache struct {
	mu       sync.Mutex
	version  string
	platform *defaults.Platform
	err      error
}

func (c *platformCache) parse(config *corev1.ConfigMap) (*defaults.Platform, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.version != config.ResourceVersion {
		c.version = config.ResourceVersion
		c.platform, c.err = defaults.Parse(config)
	}
	return c.platform, c.err
}
