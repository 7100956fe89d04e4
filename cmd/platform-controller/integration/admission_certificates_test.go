package integration_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

var _ = Describe("The webhooks' certificate", func() {
	const (
		service = "platform-controller-webhook"
		group   = "admissionregistration.k8s.io/v1"
	)
	secret := Object{Kind: Secrets, Namespace: system, Name: service + "-certificate"}
	configurations := []Object{
		{Kind: Kind{APIVersion: group, Name: "ValidatingWebhookConfiguration"}, Name: service + "." + system},
		{Kind: Kind{APIVersion: group, Name: "MutatingWebhookConfiguration"}, Name: service + "." + system},
	}
	webhooksOf := func(configuration Object) []admissionv1.MutatingWebhook {
		return Read[[]admissionv1.MutatingWebhook](configuration, "webhooks")
	}
	// isTrusted connects to a replica as each webhook's configuration tells the API server to.
	isTrusted := func(replica *testbed.Controller) error {
		for _, webhook := range slices.Concat(webhooksOf(configurations[0]), webhooksOf(configurations[1])) {
			dialer := tls.Dialer{Config: &tls.Config{ServerName: service + "." + system + ".svc", RootCAs: x509.NewCertPool()}}
			dialer.Config.RootCAs.AppendCertsFromPEM(webhook.ClientConfig.CABundle)
			connection, err := dialer.DialContext(ctx, "tcp", replica.WebhookAddress)
			if err != nil {
				return err
			}
			Expect(connection.Close()).To(Succeed())
		}
		return nil
	}
	admits := func() error { return promises.Named("$NS").Try(`spec: {}`) }

	It("is agreed on by replicas that start together, leader or not, and a restart writes nothing", func() {
		existing := promises.Named("$NS-existing").Create(`spec: {}`)
		removeAfterSpec(existing)
		WithoutSharedController()
		Expect(admits()).To(beRefused("failed calling webhook"))
		existing.Edit(`metadata: {labels: {team: a}}`)
		secret.Remove()

		var first, second *testbed.Controller
		SideBySide(func() { first = Run(command()) }, func() { second = Run(command()) })
		Expect(isTrusted(first)).To(Succeed())
		Expect(isTrusted(second)).To(Succeed())

		audit := cluster.Audit(release.User)
		Expect(first.Stop()).To(Succeed())
		Expect(admits()).To(Succeed())
		Expect(first.Restart(ctx)).To(Succeed())
		Expect(audit.Writes()).NotTo(ContainElement(HaveField("Resource", MatchRegexp("secrets|webhookconfigurations"))))

		By("moving on to the next certificate, which is trusted already")
		next := secret.Value("next.crt")
		secret.Edit(`stringData: {tls.key: lost}`)
		Eventually(secret.Value).WithArguments("tls.crt").Should(Equal(next))
		for _, replica := range []*testbed.Controller{first, second} {
			Eventually(isTrusted).WithArguments(replica).MustPassRepeatedly(3).Should(Succeed())
		}
	})

	It("is trusted again after an upgrade has replaced the configurations, or its Secret was deleted", func() {
		for _, configuration := range configurations {
			webhooks := webhooksOf(configuration)
			for i := range webhooks {
				webhooks[i].ClientConfig.CABundle = nil
			}
			patch := Must(json.Marshal(Tree{"webhooks": webhooks}))
			Expect(cluster.Client.Patch(ctx, configuration.Manifest(), client.RawPatch(client.Merge.Type(), patch))).To(Succeed())
		}
		Eventually(isTrusted).WithArguments(shared).Should(Succeed())

		before := webhooksOf(configurations[1])
		secret.Remove()
		Eventually(webhooksOf).WithArguments(configurations[1]).ShouldNot(Equal(before))
		Eventually(isTrusted).WithArguments(shared).Should(Succeed())
		Restart()
		Expect(admits()).To(Succeed())
	})

	It("can come from files instead", func() {
		folder := GinkgoT().TempDir()
		for _, name := range []string{"tls.crt", "tls.key"} {
			Expect(os.WriteFile(filepath.Join(folder, name), []byte(secret.Value(name)), 0o600)).To(Succeed())
		}
		fromFiles := command("--webhook-cert-dir=" + folder)
		fromFiles.Args = slices.DeleteFunc(fromFiles.Args, func(arg string) bool { return strings.HasPrefix(arg, "--webhook-service") })
		Expect(isTrusted(Run(fromFiles))).To(Succeed())
	})
})
