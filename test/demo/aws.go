package main

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	groupv1 "github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/test/rig"
)

type awsAccount struct {
	*rig.AWS
	cluster client.Reader
}

func startAWS(ctx context.Context, cluster *testbed.Cluster) (server, error) {
	account, err := rig.StartAWS(ctx, cluster)
	return awsAccount{account, cluster.Client}, err
}

func (a awsAccount) point(controller *testbed.Command, _ []*unstructured.Unstructured) error {
	controller.Env = append(controller.Env, a.Env...)
	return nil
}

func (a awsAccount) report(ctx context.Context) (string, error) {
	var nodes corev1.NodeList
	err := a.cluster.List(ctx, &nodes, client.HasLabels{groupv1.LabelRole})
	lines := []string{"The simulation of AWS has registered these Nodes, for the instances that instancegroup-controller asked for:"}
	for _, node := range nodes.Items {
		lines = append(lines, fmt.Sprintf("  %s, of the group %s", node.Name, node.Labels[groupv1.LabelRole]))
	}
	return strings.Join(lines, "\n"), err
}
