package random

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/minio/minio-go/v7"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
	"github.com/quintet-io/quintet/test/rig"
)

// world is the rig with its controllers running, and all else that they may connect to.
type world struct {
	*rig.Rig
	controllers map[rig.Domain]*testbed.Controller
	addresses   addresses
	// strays holds the hosts that a controller has asked its proxy for.
	strays sync.Map
}

func startWorld(ctx context.Context) *world {
	bench, err := rig.Start(ctx, rig.Options{Progress: GinkgoWriter})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(bench.Stop)
	w := &world{Rig: bench, controllers: map[rig.Domain]*testbed.Controller{}}

	// Go sends all but loopback through a proxy, and this one goes nowhere.
	sink := serve(func(response http.ResponseWriter, request *http.Request) {
		w.strays.Store(request.Host, true)
		response.WriteHeader(http.StatusBadGateway)
	})
	for _, domain := range rig.Domains {
		// A leader exits if the machine stalls, which is no crash. At level 5, controller-runtime logs each pass.
		command := bench.Command(domain, "--leader-elect=false", "--log-level=5", "--log-format=json")
		command.Env = append(command.Env, "HTTP_PROXY=http://"+sink, "HTTPS_PROXY=http://"+sink)
		if domain == rig.InstanceGroup {
			command.Args = append(command.Args, "--progress-interval="+progressInterval.String())
		}
		w.controllers[domain], err = bench.Run(ctx, command)
		Expect(err).NotTo(HaveOccurred())
	}
	w.offerAddresses()
	Expect(w.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: arena}})).To(Succeed())
	return w
}

// serve returns the host:port of a server that lasts as long as the world.
func serve(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	DeferCleanup(server.Close)
	return server.Listener.Addr().String()
}

func (w *world) offerAddresses() {
	repository, err := w.Git.Create("random", nil)
	Expect(err).NotTo(HaveOccurred())
	git, s3 := repository.URL, w.S3.Address()
	broken := serve(http.NotFound)
	bundle := "http://" + serve(func(response http.ResponseWriter, _ *http.Request) { fmt.Fprint(response, w.Git.CA) })
	release := "http://" + serve(func(response http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(response, `{apiVersion: platform.kratix.io/v1alpha1, kind: Promise,
  metadata: {name: released, labels: {kratix.io/promise-version: v1.0.0}}, spec: {}}`)
	})
	w.addresses = addresses{
		"GitStateStore": {
			git, git, git, git + "-missing", "https://" + broken + "/x", "ssh://git@" + broken + "/x", "", "https://[",
		},
		"BucketStateStore": {s3, s3, s3, broken, "", "[/"},
		"PromiseRelease":   {release, release, bundle, "http://" + broken, "http://["},
		"ClowdEnvironment": {bundle, bundle, release, "http://" + broken, "http://["},
	}
}

// prepare confines a script, and makes the Secrets that it refers to.
func (w *world) prepare(ctx context.Context, s script) {
	for _, secret := range s.secrets {
		secret.SetNamespace(arena)
		Expect(w.Client.Create(ctx, secret)).To(Succeed())
	}
	host, port, err := net.SplitHostPort(w.S3.Address())
	Expect(err).NotTo(HaveOccurred())
	for _, e := range s.objects {
		if hasMinIO(e) {
			Expect(w.Client.Create(ctx, &corev1.Secret{
				ObjectMeta: metav1.ObjectMeta{Namespace: arena, Name: e.GetName() + "-minio"},
				StringData: map[string]string{"hostname": host, "port": port, "accessKey": servers.MinIOUser, "secretKey": w.S3.Password()},
				Immutable:  new(true),
			})).To(Succeed())
		}
	}
	for _, e := range slices.Concat(s.objects, s.edits) {
		w.addresses.confine(e)
	}
}

// expectUnharmed checks that no controller has crashed, panicked or strayed.
func (w *world) expectUnharmed(ctx context.Context) {
	GinkgoHelper()
	for _, domain := range rig.Domains {
		controller := w.controllers[domain]
		for line := range strings.Lines(controller.Logs()) {
			if !strings.Contains(line, `"level":"Level(-`) { // Those below debug are many, and slow to match.
				Expect(line).NotTo(MatchRegexp(`(?i)\bpanic\b|fatal error|runtime error`), "in the log of %s", domain.Controller())
			}
		}
		Expect(controller.Running()).To(BeTrue(), "%s has ended", domain.Controller())
		metrics, err := controller.Metrics(ctx)
		Expect(err).NotTo(HaveOccurred())
		Expect(metrics.Sum("controller_runtime_reconcile_panics_total")).To(BeZero())
		Expect(metrics.Sum("controller_runtime_webhook_panics_total")).To(BeZero())
	}
	for host := range w.strays.Range {
		Fail(fmt.Sprintf("a controller tried to reach %s", host))
	}
}

// shown is an object as a failure quotes it, with its long texts cut.
func shown(value object) string {
	walk(value, func(parent object, field string) {
		if text, isText := parent[field].(string); isText && len(text) > 400 {
			parent[field] = strings.ToValidUTF8(text[:400], "") + "... of " + strconv.Itoa(len(text))
		}
		delete(parent, "managedFields")
	})
	text, _ := json.Marshal(value) // It came from JSON.
	return string(text)
}

// offerStores makes the bucket and the Secret that the valid stores name.
func (w *world) offerStores(ctx context.Context) {
	Expect(w.S3.Client.MakeBucket(ctx, "random", minio.MakeBucketOptions{})).To(Succeed())
	Expect(w.Client.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: arena, Name: "stores"},
		StringData: map[string]string{
			"username": servers.GitUser, "password": w.Git.Password(),
			"accessKeyID": servers.MinIOUser, "secretAccessKey": w.S3.Password(),
		},
	})).To(Succeed())
}
