// Package rig runs any of the five controllers on one control plane, under their charts' rights and with the servers
// that they need, and gives each a workload. It serves the specs that all five must pass.
//
//	bench, err := rig.Start(ctx, rig.Options{Domains: []rig.Domain{rig.Session}})
//	defer bench.Stop()
//	controller, err := bench.Run(ctx, bench.Command(rig.Session, "--workers=2"))
//
//	load := bench.Workload(rig.Session)
//	err = load.SetUp(ctx)
//	err = load.Create(ctx, 1)
//	Eventually(load.Settled).WithArguments(ctx, 1).Should(Succeed())
//
// Git and MinIO are real. Pods, batch systems and AWS are simulated. A spec that runs [Platform] or [Clowder] needs the
// label "minio".
package rig

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	clowderv1 "github.com/quintet-io/quintet/api/clowder/v1alpha1"
	clusterv1 "github.com/quintet-io/quintet/api/cluster/v1alpha1"
	groupv1 "github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	platformv1 "github.com/quintet-io/quintet/api/platform/v1alpha1"
	sessionv1 "github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/kubelet"
)

// Domain names one of the five.
type Domain string

// The domains.
const (
	Session       Domain = "session"
	Cluster       Domain = "cluster"
	Platform      Domain = "platform"
	Clowder       Domain = "clowder"
	InstanceGroup Domain = "instancegroup"
)

// Domains lists them all.
var Domains = []Domain{Session, Cluster, Platform, Clowder, InstanceGroup}

// Controller is the name of the binary and of the chart.
func (d Domain) Controller() string { return string(d) + "-controller" }

// Home is the namespace of the chart's release, and so of its Lease.
func (d Domain) Home() string { return string(d) + "-system" }

// Options configure a rig. The zero value has all five.
type Options struct {
	Domains []Domain
	// Set holds further values of the charts, as `helm --set` takes them.
	Set map[Domain][]string
	// Progress is told of what has to be compiled or fetched.
	Progress io.Writer
}

// Rig is a cluster with the charts installed. Their controllers are left for the caller to run.
type Rig struct {
	*testbed.Cluster
	// Each server is nil unless one of the domains needs it.
	Git *Git
	S3  *S3
	AWS *AWS

	domains  []Domain
	commands map[Domain]testbed.Command
	kubelet  *kubelet.Kubelet
	closers  []func()
}

// Start builds the binaries, and starts the cluster and the servers.
func Start(ctx context.Context, options Options) (*Rig, error) {
	r := &Rig{domains: options.Domains, commands: map[Domain]testbed.Command{}}
	if len(r.domains) == 0 {
		r.domains = Domains
	}
	var crds []string
	for _, domain := range r.domains {
		crds = append(crds, "deploy/"+domain.Controller()+"/crds")
	}
	kinds := runtime.NewSchemeBuilder(
		sessionv1.AddToScheme, clusterv1.AddToScheme, platformv1.AddToScheme, clowderv1.AddToScheme, groupv1.AddToScheme)
	var err error
	r.Cluster, err = testbed.Start(ctx,
		testbed.Options{CRDs: crds, AddToScheme: kinds.AddToScheme, CompleteJobs: true, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	err = r.startServers(ctx, options.Progress)
	for _, domain := range r.domains {
		if err == nil {
			err = r.install(ctx, domain, options)
		}
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("start the rig: %w", err), r.Stop())
	}
	return r, nil
}

func (r *Rig) has(domain Domain) bool { return slices.Contains(r.domains, domain) }

func (r *Rig) install(ctx context.Context, domain Domain, options Options) error {
	binary, err := testbed.Build(ctx, "cmd/"+domain.Controller(), options.Progress)
	if err != nil {
		return err
	}
	if err := createNamespace(ctx, r.Cluster, domain.Home()); err != nil {
		return err
	}
	chart := testbed.Chart{Name: domain.Controller(), Namespace: domain.Home(), Set: options.Set[domain]}
	if domain == Session {
		chart.Set = append([]string{"clusterScoped=true"}, chart.Set...)
	}
	release, err := r.Install(ctx, chart)
	if err != nil {
		return err
	}
	command := release.Command(binary)
	command.Env = append(command.Env, "AWS_EC2_METADATA_DISABLED=true")
	if domain == InstanceGroup {
		command.Args = append(command.Args, "--progress-interval=250ms", "--aws-qps=5000", "--aws-burst=5000")
		command.Env = append(command.Env, r.AWS.Env...)
	}
	r.commands[domain] = command
	return nil
}

// Command runs a domain's controller as its chart does, which is with an election, in all namespaces and pointed at the
// rig's servers. Further arguments override the chart's. Give it to [testbed.Cluster.Run], once for each replica.
func (r *Rig) Command(domain Domain, args ...string) testbed.Command {
	command := r.commands[domain]
	command.Args, command.Env = slices.Concat(command.Args, args), slices.Clone(command.Env)
	return command
}

// Stop ends the controllers, the servers and the cluster.
func (r *Rig) Stop() error {
	for _, closer := range slices.Backward(r.closers) {
		closer()
	}
	r.closers = nil
	return r.Cluster.Stop()
}

func createNamespace(ctx context.Context, cluster *testbed.Cluster, name string) error {
	return cluster.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
}
