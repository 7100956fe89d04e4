package spec

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/internal/lenient"
)

const (
	maxPods          = 4096
	maxSettingsBytes = 64 << 10
)

var restartPolicies = []v1alpha1.RestartPolicy{
	"", v1alpha1.RestartAlways, v1alpha1.RestartOnFailure, v1alpha1.RestartExitCode, v1alpha1.RestartNever,
}

func (c *Cluster) check() error {
	if faults := validation.IsDNS1035Label(c.Name); len(faults) > 0 {
		return fmt.Errorf("metadata.name goes into the names of Services: %s", faults[0])
	}
	var pods int64
	for i := range c.Types {
		if err := c.checkType(&c.Types[i], c.Types[:i]); err != nil {
			return fmt.Errorf("spec.clusterReplicaSpec[%.70s]: %w", c.Types[i].Key, err)
		}
		pods += int64(c.Types[i].Count)
	}
	settings, _ := json.Marshal(c.Settings()) //nolint:errchkjson // It holds only text.
	switch ports := c.DeclaredPorts(); {
	case pods > maxPods:
		return fmt.Errorf("the replicas add up to %d, and the limit is %d", pods, maxPods)
	case len(settings) > maxSettingsBytes:
		return fmt.Errorf("the settings take %d bytes, and the limit is %d", len(settings), maxSettingsBytes)
	case ports != nil && ports.Controller == ports.Node:
		return fmt.Errorf("%s and %s are both %d, and must differ", ControllerPort, NodePort, ports.Node)
	}
	return errors.Join(checkRunPolicy(&c.Spec.RunPolicy), checkStateVolume(c.Spec.StateVolume))
}

func (c *Cluster) checkType(t *Type, earlier []Type) error {
	containers, longest := t.Template.Spec.Containers, c.NodeName(t, max(t.Count-1, 0))
	twin := slices.IndexFunc(earlier, func(other Type) bool { return other.Name == t.Name })
	imageless := slices.IndexFunc(containers, func(container corev1.Container) bool { return container.Image == "" })
	switch faults := validation.IsDNS1035Label(t.Name); {
	case len(faults) > 0:
		return fmt.Errorf("in lower case, the key goes into the names of Services: %s", faults[0])
	case twin >= 0:
		return fmt.Errorf("the key differs from %s only in case, so their pods would have the same names", earlier[twin].Key)
	case t.Count < 0:
		return fmt.Errorf("replicas is %d, and cannot be negative", t.Count)
	case t.Head && (t.Count == 0 || t.Count > 1 && !c.Slurm()):
		return fmt.Errorf("replicas is %d, and the head needs 1; to stop the cluster, set runPolicy.suspend", t.Count)
	case len(longest) > validation.DNS1035LabelMaxLength:
		return fmt.Errorf("the name %s is longer than 63 characters; shorten the key or the cluster's name", longest)
	case !slices.Contains(restartPolicies, t.RestartPolicy):
		return fmt.Errorf("restartPolicy is %.40q, and must be Always, OnFailure, ExitCode or Never", t.RestartPolicy)
	case imageless >= 0:
		return fmt.Errorf("the container %.70q has no image", containers[imageless].Name)
	case c.MainOf(&t.Template.Spec) == nil:
		return fmt.Errorf("no container is named %.70q; name one so, or set spec.mainContainer", c.Main)
	case t.Head && t.Partition != nil && c.Slurm():
		return errors.New("it cannot have a partition, since Slurm's head runs no jobs")
	}
	return nil
}

func checkRunPolicy(policy *v1alpha1.RunPolicy) error {
	for _, field := range []struct {
		name         string
		value, least int64
	}{
		{"activeDeadlineSeconds", ptr.Deref(policy.ActiveDeadlineSeconds, 0), 0},
		{"backoffLimit", int64(ptr.Deref(policy.BackoffLimit, 0)), 0},
		{"ttlSecondsAfterFinished", int64(ptr.Deref(policy.TTLSecondsAfterFinished, 0)), 0},
		{"drainTimeoutSeconds", ptr.Deref(policy.DrainTimeoutSeconds, 0), 0},
		{"maxUnavailable", int64(ptr.Deref(policy.MaxUnavailable, 1)), 1},
	} {
		if field.value < field.least {
			return fmt.Errorf("spec.runPolicy.%s is %d, and must be at least %d", field.name, field.value, field.least)
		}
	}
	return nil
}

func checkStateVolume(volume *v1alpha1.StateVolume) error {
	if volume == nil {
		return nil
	}
	if (volume.ClaimName == "") == (volume.Size == "") {
		return errors.New("spec.stateVolume needs either claimName or size")
	}
	if size, err := lenient.Quantity(volume.Size); volume.Size != "" && (err != nil || size.Sign() <= 0) {
		return fmt.Errorf("spec.stateVolume.size is %.40q, and must be a quantity such as 1Gi", volume.Size)
	}
	return nil
}
