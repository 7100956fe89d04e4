package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/test/rig"
)

const namespace = "default"

// domain is one controller and its examples.
type domain struct {
	name string
	// resource is what to suggest to kubectl get.
	resource string
	// awaited says, by kind, when an example is ready. Examples of other kinds are only applied.
	awaited map[string]rig.Readiness
	// args are further flags of the controller's.
	args []string
	// caveat says what the simulation leaves out of this domain. It is optional.
	caveat string
	// serve starts what the examples need beside the cluster. It is optional.
	serve func(context.Context, *testbed.Cluster) (server, error)
}

// server runs on this machine, in place of one that the examples need.
type server interface {
	// point changes the controller or its examples to use it.
	point(controller *testbed.Command, examples []*unstructured.Unstructured) error
	// report says what has reached it.
	report(ctx context.Context) (string, error)
	Close()
}

func (d domain) controller() string {
	return d.name + "-controller"
}

type demo struct {
	domains []domain
	once    bool
	timeout time.Duration
	out     io.Writer

	servers []server
}

func (d *demo) run(ctx context.Context) (err error) {
	binaries := map[string]string{}
	var crds []string
	for _, domain := range d.domains {
		d.say("Building %s", domain.controller())
		if binaries[domain.name], err = testbed.Build(ctx, "cmd/"+domain.controller(), newCompileProgress(d.out)); err != nil {
			return err
		}
		crds = append(crds, "deploy/"+domain.controller()+"/crds")
	}

	d.say("Starting etcd, an API server and a controller manager")
	cluster, err := testbed.Start(ctx, testbed.Options{CRDs: crds, CompleteJobs: true, Progress: d.out})
	if err != nil {
		return err
	}
	defer func() {
		for _, server := range d.servers {
			server.Close()
		}
		err = errors.Join(err, cluster.Stop())
	}()
	d.say("The control plane is real. Pods are simulated: they become ready and Jobs succeed, but no container runs.")

	var examples []*example
	for _, domain := range d.domains {
		applied, err := d.launch(ctx, cluster, domain, binaries[domain.name])
		if err != nil {
			return err
		}
		examples = append(examples, applied...)
	}
	unready := d.await(ctx, cluster.Client, examples)
	for _, server := range d.servers {
		report, err := server.report(context.WithoutCancel(ctx))
		if err != nil {
			return err
		}
		d.say("\n%s", report)
	}
	if d.once || ctx.Err() != nil {
		return unready
	}
	if unready != nil {
		d.say("%v", unready)
	}
	d.invite(cluster)
	<-ctx.Done()
	d.say("\nStopping")
	return nil
}

// launch runs a domain's controller under its chart's rights, and applies its examples.
func (d *demo) launch(ctx context.Context, cluster *testbed.Cluster, domain domain, binary string) ([]*example, error) {
	d.say("Starting %s, and applying examples/%s", domain.controller(), domain.name)
	release, err := cluster.Install(ctx, testbed.Chart{Name: domain.controller(), Namespace: namespace})
	if err != nil {
		return nil, err
	}
	command := release.Command(binary, append([]string{"--log-format=text"}, domain.args...)...)
	objects, err := d.readExamples(ctx, cluster, domain, &command)
	if err != nil {
		return nil, err
	}
	controller, err := cluster.Run(ctx, command)
	if err != nil {
		return nil, err
	}
	d.say("  Its log is %s", controller.Log)
	if domain.caveat != "" {
		d.say("  %s", domain.caveat)
	}
	var examples []*example
	for _, object := range objects {
		if err := create(ctx, cluster.Client, object); err != nil {
			return nil, fmt.Errorf("create %s %q: %w", object.GetKind(), object.GetName(), err)
		}
		if judge := domain.awaited[object.GetKind()]; judge != nil {
			examples = append(examples, &example{object: object, judge: judge})
		}
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("examples/%s has nothing for %s to run", domain.name, domain.controller())
	}
	return examples, nil
}

// readExamples returns a domain's examples. If they need a server, it starts one and points them and the controller at it.
func (d *demo) readExamples(
	ctx context.Context, cluster *testbed.Cluster, domain domain, controller *testbed.Command,
) ([]*unstructured.Unstructured, error) {
	objects, err := testbed.ReadManifests("examples/" + domain.name)
	if err != nil || domain.serve == nil {
		return objects, err
	}
	server, err := domain.serve(ctx, cluster)
	if err != nil {
		return nil, err
	}
	d.servers = append(d.servers, server)
	return objects, server.point(controller, objects)
}

// create waits for the object's kind, which an earlier example may have asked a controller to serve.
func create(ctx context.Context, cluster client.Writer, object client.Object) error {
	object.SetNamespace(cmp.Or(object.GetNamespace(), namespace)) // The API server drops it if the kind has none.
	return wait.PollUntilContextTimeout(ctx, lookInterval, time.Minute, true, func(ctx context.Context) (bool, error) {
		err := cluster.Create(ctx, object)
		if meta.IsNoMatchError(err) {
			return false, nil
		}
		return true, err
	})
}

func (d *demo) invite(cluster *testbed.Cluster) {
	d.say("\nTo look around, in another terminal:\n")
	d.say("  export KUBECONFIG=%q", cluster.Kubeconfig)
	d.say("  alias kubectl=%q  # if you have none", cluster.Kubectl)
	for _, domain := range d.domains {
		d.say("  kubectl get %s", domain.resource)
	}
	d.say("\nPress Ctrl-C to stop and remove everything.")
}

func (d *demo) say(format string, args ...any) {
	_, _ = fmt.Fprintf(d.out, format+"\n", args...)
}
