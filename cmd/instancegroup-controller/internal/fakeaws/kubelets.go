package fakeaws

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	coordinationv1 "k8s.io/client-go/applyconfigurations/coordination/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// heartbeat is well within the time after which Kubernetes gives a Node up.
const heartbeat = 10 * time.Second

// kubelets registers a Node for each instance that may join, and removes it when the instance has gone.
type kubelets struct {
	account *AWS
	kube    kubernetes.Interface
	// registered is by the Node's name, and holds the time of its next heartbeat.
	registered map[string]time.Time
}

func newKubelets(a *AWS) (*kubelets, error) {
	config := rest.CopyConfig(a.options.Kube)
	config.QPS, config.UserAgent = -1, "fakeaws"
	kube, err := kubernetes.NewForConfig(config)
	return &kubelets{account: a, kube: kube, registered: map[string]time.Time{}}, err
}

func (k *kubelets) run(ctx context.Context) {
	reported := ""
	for ticks := time.Tick(2 * tick); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if err := k.sync(ctx); err != nil && ctx.Err() == nil && err.Error() != reported {
			reported = err.Error()
			slog.Error("The fake could not keep its Nodes, and will try again", "error", err)
		}
	}
}

func (k *kubelets) sync(ctx context.Context) error {
	var faults []error
	if k.account.hasApplicants() {
		authMap, err := k.kube.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, "aws-auth", metav1.GetOptions{})
		if client.IgnoreNotFound(err) != nil {
			return err
		}
		k.account.admit(nodeRolesIn(authMap.Data["mapRoles"]))
	}
	joined := k.account.joined()
	for name, member := range joined {
		if _, exists := k.registered[name]; !exists {
			faults = append(faults, k.register(ctx, member.node()))
		} else if passed(k.registered[name]) {
			faults = append(faults, k.beat(ctx, name))
		}
	}
	for name := range k.registered {
		if _, running := joined[name]; !running {
			faults = append(faults, k.remove(ctx, name))
		}
	}
	return errors.Join(faults...)
}

func (k *kubelets) register(ctx context.Context, node *corev1.Node) error {
	nodes := k.kube.CoreV1().Nodes()
	if _, err := nodes.Create(ctx, node, metav1.CreateOptions{}); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	k.registered[node.Name] = time.Now()
	// The API server taints a new Node as not ready, and the controller that would lift that may not be running.
	patch := encoded(map[string]map[string][]corev1.Taint{"spec": {"taints": node.Spec.Taints}})
	_, err := nodes.Patch(ctx, node.Name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	return err
}

func (k *kubelets) beat(ctx context.Context, name string) error {
	k.registered[name] = after(heartbeat)
	lease := coordinationv1.Lease(name, corev1.NamespaceNodeLease).
		WithSpec(coordinationv1.LeaseSpec().WithHolderIdentity(name).WithRenewTime(metav1.NowMicro()))
	_, err := k.kube.CoordinationV1().Leases(corev1.NamespaceNodeLease).
		Apply(ctx, lease, metav1.ApplyOptions{FieldManager: "fakeaws"})
	return err
}

func (k *kubelets) remove(ctx context.Context, name string) error {
	now := *metav1.NewDeleteOptions(0)
	pods, err := k.kube.CoreV1().Pods("").List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + name})
	if err != nil {
		return err
	}
	err = errors.Join(
		client.IgnoreNotFound(k.kube.CoreV1().Nodes().Delete(ctx, name, now)),
		client.IgnoreNotFound(k.kube.CoordinationV1().Leases(corev1.NamespaceNodeLease).Delete(ctx, name, now)),
	)
	for _, pod := range pods.Items {
		err = errors.Join(err, client.IgnoreNotFound(k.kube.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, now)))
	}
	if err != nil {
		return fmt.Errorf("remove the Node %s: %w", name, err)
	}
	delete(k.registered, name)
	return nil
}
