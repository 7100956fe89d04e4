package scaling

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/spec"
)

// newDecision returns one that has got as far as its intent, for a group on the user's role that the edits shape.
func newDecision(t *testing.T, edits ...func(*decision)) *decision {
	config := &v1alpha1.Configuration{
		ClusterName: "prod", Image: "ami-1", InstanceType: "m5.large", Subnets: []string{"subnet-1"}, SecurityGroups: []string{"sg-1"},
	}
	group := &v1alpha1.InstanceGroup{
		ObjectMeta: metav1.ObjectMeta{Namespace: "a", Name: "web", Annotations: map[string]string{}},
		Spec:       v1alpha1.InstanceGroupSpec{Provisioner: "eks", EKS: &v1alpha1.EKSSpec{MaxSize: 3, Configuration: config}},
	}
	d := &decision{
		config:  config,
		subject: provision.Subject{Group: group, Cluster: "prod", Now: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)},
		findings: &findings{
			settings: settings.Defaults(), owner: names.Of("prod", group), group: &cloud.ScalingGroup{Name: "prod-a-web"},
			cluster: &cloud.Cluster{
				Name: "prod", Version: "1.32", Endpoint: "https://prod.test", CertificateAuthority: "Y2E=", ServiceIPv4CIDR: "10.100.0.0/16",
			},
			resolved: resolved{
				image: "ami-1", securityGroups: config.SecurityGroups,
				machine: &cloud.InstanceType{Name: "m5.large", Interfaces: 3, Addresses: 10},
			},
		},
	}
	for _, edit := range edits {
		edit(d)
	}
	_, err := spec.Prepare(group, v1alpha1.TypeLaunchTemplate)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	d.templated = group.Spec.EKS.Type == v1alpha1.TypeLaunchTemplate
	d.intent = d.intend(d.market())
	NewWithT(t).Expect(d.intent.err).NotTo(HaveOccurred())
	return d
}

func onConfigurations(d *decision) { d.subject.Group.Spec.EKS.Type = v1alpha1.TypeLaunchConfiguration }

func labelled(d *decision) { d.config.Labels = map[string]string{"team": "search"} }

// after carries a status over from an earlier decision.
func after(earlier *decision) func(*decision) {
	return func(d *decision) { d.plan.Status = earlier.plan.Status }
}

// inherited is user data in the predecessor's manner.
func inherited(lifecycle string) string {
	return "#!/bin/bash\n/etc/eks/bootstrap.sh prod --kubelet-extra-args '--node-labels=instancemgr.keikoproj.io/image=ami-1," +
		"instancemgr.keikoproj.io/lifecycle=" + lifecycle + ",node.kubernetes.io/role=web --register-with-taints='\n"
}
