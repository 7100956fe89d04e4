package testbed

import (
	"context"
	"errors"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

const (
	// NodeName is the name of the only node.
	NodeName = "simulated"
	// StorageClass is the default class. Its volumes can be expanded.
	StorageClass = "standard"
)

// Step is one thing that the node does.
type Step int

const (
	// Binding gives a claim of any class a volume of whole gibibytes, and expands it on request.
	Binding Step = iota
	// Scheduling assigns a pod to the node once its claims are bound, and sends the Scheduled event. Every pod fits.
	Scheduling
	// Starting gives an assigned pod the [RunningStatus], whenever it is neither ready nor ended.
	Starting
	// Deleting ends the containers of a terminating pod with SIGTERM's exit code, and removes it.
	Deleting
)

// Node plays the volume provisioner, the scheduler and the kubelet.
type Node struct {
	client client.Client
	cache  client.Reader

	// mu is held for reading during each step, so that none is under way when Pause returns.
	mu     sync.RWMutex
	pauses []*pause
	queues []workqueue.TypedRateLimitingInterface[reconcile.Request]
}

type pause struct {
	namespace, name string
	steps           []Step
	// skipped holds the request of each object that the pause has held up.
	skipped sync.Map
}

func (p *pause) covers(object client.Object) bool {
	return (p.namespace == "" || p.namespace == object.GetNamespace()) && (p.name == "" || p.name == object.GetName())
}

// Pause keeps the node from taking those steps for the pod or claim of that name, which need not exist yet.
// An empty name or namespace means all. After resume, the node catches up.
func (n *Node) Pause(namespace, name string, step Step, more ...Step) (resume func()) {
	added := &pause{namespace: namespace, name: name, steps: append([]Step{step}, more...)}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.pauses = append(n.pauses, added)
	return func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.pauses = slices.DeleteFunc(n.pauses, func(p *pause) bool { return p == added })
		for request := range added.skipped.Range {
			for _, queue := range n.queues {
				queue.Add(request.(reconcile.Request))
			}
		}
	}
}

// take does a step unless it is paused.
func (n *Node) take(step Step, object client.Object, do func() error) (reconcile.Result, error) {
	n.mu.RLock()
	defer n.mu.RUnlock()
	for _, p := range n.pauses {
		if p.covers(object) && slices.Contains(p.steps, step) {
			p.skipped.Store(requestFor(object), true)
			return reconcile.Result{}, nil
		}
	}
	return reconcile.Result{}, client.IgnoreNotFound(do())
}

func requestFor(object client.Object) reconcile.Request {
	return reconcile.Request{NamespacedName: client.ObjectKeyFromObject(object)}
}

func (c *Cluster) startNode(ctx context.Context, completeJobs bool) error {
	mgr, err := manager.New(c.Config, manager.Options{
		Cache:      cache.Options{DefaultTransform: cache.TransformStripManagedFields()},
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{MaxConcurrentReconciles: 8, SkipNameValidation: new(true)},
	})
	if err != nil {
		return err
	}
	n := &Node{client: c.Client, cache: mgr.GetCache()}
	err = errors.Join(
		n.register(ctx),
		builder.ControllerManagedBy(mgr).For(&corev1.PersistentVolumeClaim{}).WatchesRawSource(source.Func(n.addQueue)).
			Complete(reconcile.AsReconciler(mgr.GetClient(), claimSimulator{n})),
		builder.ControllerManagedBy(mgr).For(&corev1.Pod{}).WatchesRawSource(source.Func(n.addQueue)).
			Watches(&corev1.PersistentVolumeClaim{}, handler.EnqueueRequestsFromMapFunc(n.podsAwaiting)).
			Complete(reconcile.AsReconciler(mgr.GetClient(), podSimulator{Node: n, completeJobs: completeJobs})),
	)
	if err != nil {
		return err
	}
	running, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var stopped sync.WaitGroup
	stopped.Go(func() {
		if err := mgr.Start(running); err != nil {
			log.Log.Error(err, "The simulated node has stopped")
		}
	})
	c.onStop(func() {
		cancel()
		stopped.Wait()
	})
	c.Node = n
	return nil
}

func (n *Node) addQueue(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.queues = append(n.queues, queue)
	return nil
}

func (n *Node) register(ctx context.Context) error {
	return errors.Join(
		n.client.Create(ctx, &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: NodeName, Labels: map[string]string{corev1.LabelHostname: NodeName}},
			Status: corev1.NodeStatus{
				Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
			},
		}),
		n.client.Create(ctx, &storagev1.StorageClass{
			ObjectMeta: metav1.ObjectMeta{
				Name:        StorageClass,
				Annotations: map[string]string{"storageclass.kubernetes.io/is-default-class": "true"},
			},
			Provisioner:          "testbed.quintet.io/simulated",
			AllowVolumeExpansion: new(true),
		}),
	)
}
