package integration_test

import (
	"cmp"
	"context"
	"path"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// kubelet runs the pods of pipelines as local processes. No other pod starts.
var kubelet = &standIn{sandboxes: map[types.UID]*sandbox{}, holds: map[step]chan struct{}{}}

type standIn struct {
	adapter string
	running sync.WaitGroup

	mu        sync.Mutex
	sandboxes map[types.UID]*sandbox
	holds     map[step]chan struct{}
	runs      []step
	// faults are broken rules that hold for every pipeline.
	faults []string
}

// step is one pipeline of one Promise or request.
type step struct{ subject, pipeline string }

func stepOf(pod *corev1.Pod) step {
	subject := pod.Labels["kratix.io/promise-name"]
	if request := pod.Labels["kratix.io/resource-name"]; request != "" {
		subject = path.Join(subject, cmp.Or(pod.Labels["kratix.io/resource-namespace"], pod.Namespace), request)
	}
	return step{subject, pod.Labels["kratix.io/pipeline-name"]}
}

func (s subject) key() string {
	if s.Kind == promises {
		return s.Name
	}
	return path.Join(s.promise, s.Namespace, s.Name)
}

func startKubelet(adapter string) {
	GinkgoHelper()
	kubelet.adapter = adapter
	cluster.Node.Pause("", "", testbed.Starting)
	running, stop := context.WithCancel(ctx)
	pods := Must(cache.New(cluster.Config, cache.Options{DefaultLabelSelector: Must(labels.Parse("kratix.io/pipeline-name"))}))
	Must(Must(pods.GetInformer(ctx, &corev1.Pod{})).AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(pod any) { kubelet.observe(running, pod.(*corev1.Pod)) },
		UpdateFunc: func(_, pod any) { kubelet.observe(running, pod.(*corev1.Pod)) },
	}))
	kubelet.running.Go(func() {
		defer GinkgoRecover()
		Expect(pods.Start(running)).To(Succeed())
	})
	DeferCleanup(func() {
		stop()
		kubelet.running.Wait()
		Expect(kubelet.faults).To(BeEmpty())
	})
}

func (k *standIn) observe(ctx context.Context, pod *corev1.Pod) {
	k.mu.Lock()
	defer k.mu.Unlock()
	box, started := k.sandboxes[pod.UID]
	switch {
	case started && pod.DeletionTimestamp != nil:
		box.busy.Store(false)
		box.kill()
	case !started && pod.DeletionTimestamp == nil && pod.Spec.NodeName != "" && pod.Status.Phase == corev1.PodPending:
		for _, other := range k.sandboxes {
			if other.busy.Load() && other.step.subject == stepOf(pod).subject {
				k.faults = append(k.faults, "the pods "+other.pod.Name+" and "+pod.Name+" ran together")
			}
		}
		ctx, kill := context.WithCancel(ctx)
		box = &sandbox{pod: pod.DeepCopy(), step: stepOf(pod), kill: kill, log: gbytes.NewBuffer()}
		box.busy.Store(true)
		k.sandboxes[pod.UID] = box
		k.running.Go(func() { box.run(ctx) })
	}
}

func (k *standIn) fault(description string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.faults = append(k.faults, description)
}

// admit counts a run whose first container of the author's is starting, and waits while its pipeline is held.
func (k *standIn) admit(ctx context.Context, run step) {
	k.mu.Lock()
	k.runs = append(k.runs, run)
	released, held := k.holds[run]
	k.mu.Unlock()
	if held {
		select {
		case <-released:
		case <-ctx.Done():
		}
	}
}

func (k *standIn) printLogs() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, box := range k.sandboxes {
		if strings.Contains(box.step.subject, namespace) {
			GinkgoWriter.Printf("Pod %s:\n%s", box.pod.Name, box.log.Contents())
		}
	}
}

// hold makes each run of a pipeline hang in the author's first container, with its input read, until it is let go.
func (s subject) hold(pipeline string) (letGo func()) {
	released := make(chan struct{})
	kubelet.mu.Lock()
	defer kubelet.mu.Unlock()
	kubelet.holds[step{s.key(), pipeline}] = released
	letGo = sync.OnceFunc(func() { close(released) })
	DeferCleanup(letGo)
	return letGo
}

// runs lists the pipelines that have started for it, in order.
func (s subject) runs() []string {
	kubelet.mu.Lock()
	defer kubelet.mu.Unlock()
	var pipelines []string
	for _, run := range kubelet.runs {
		if run.subject == s.key() {
			pipelines = append(pipelines, run.pipeline)
		}
	}
	return pipelines
}

// comesToRun waits until just those pipelines have started, counting from the first ever.
func (s subject) comesToRun(pipelines ...string) {
	GinkgoHelper()
	Eventually(s.runs).Should(Equal(pipelines), s.String())
}

func (s subject) hasRun(pipelines ...string) {
	GinkgoHelper()
	Expect(s.runs()).To(Equal(pipelines), s.String())
}
