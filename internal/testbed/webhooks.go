package testbed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// uncheckedUser is the administrator whom no chart's webhook is asked about.
	uncheckedUser = "unchecked-admin"
	probeLabel    = "testbed.quintet.io/probe"
)

// webhookService stands in for the Service in front of a release's webhooks. It passes each connection to a replica
// that is running. The API server still expects a certificate for the Service's name, as in a real cluster.
type webhookService struct {
	listener net.Listener
	// probes has a label value for each of the chart's webhook configurations.
	probes []string

	mu       sync.Mutex
	replicas []string
}

// routeWebhooks edits a chart's objects so that its webhooks are called on loopback. It returns nil if there are none.
func (c *Cluster) routeWebhooks(ctx context.Context, objects []*unstructured.Unstructured) (*webhookService, error) {
	var service *webhookService
	for _, object := range objects {
		if !strings.HasSuffix(object.GetKind(), "WebhookConfiguration") {
			continue
		}
		if service == nil {
			listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(loopback, "0"))
			if err != nil {
				return nil, err
			}
			c.onStop(func() { _ = listener.Close() })
			service = &webhookService{listener: listener}
			go service.serve()
		}
		if err := service.adopt(object, objects); err != nil {
			return nil, fmt.Errorf("route %s %q: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return service, nil
}

func (s *webhookService) adopt(object *unstructured.Unstructured, chart []*unstructured.Unstructured) error {
	var configuration admissionv1.MutatingWebhookConfiguration // It has every field of the validating kind.
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &configuration); err != nil {
		return err
	}
	var target *admissionv1.ServiceReference
	for i := range configuration.Webhooks {
		webhook := &configuration.Webhooks[i]
		if target = webhook.ClientConfig.Service; target == nil {
			return fmt.Errorf("webhook %s names no Service", webhook.Name)
		}
		target.Port = new(int32(s.listener.Addr().(*net.TCPAddr).Port)) //nolint:gosec // A port fits.
		webhook.MatchConditions = append(webhook.MatchConditions,
			admissionv1.MatchCondition{Name: "testbed", Expression: fmt.Sprintf("request.userInfo.username != %q", uncheckedUser)})
	}
	if target == nil {
		return errors.New("it has no webhooks")
	}
	for _, other := range chart {
		if other.GetKind() == "Service" && other.GetName() == target.Name {
			other.Object["spec"] = map[string]any{"type": string(corev1.ServiceTypeExternalName), "externalName": loopback}
		}
	}
	probe := fmt.Sprintf("%d-%d", *target.Port, len(s.probes))
	s.probes = append(s.probes, probe)
	configuration.Webhooks = append(configuration.Webhooks, probeWebhook(*target, probe))

	edited, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&configuration)
	object.Object["webhooks"] = edited["webhooks"]
	return err
}

// probeWebhook sends ConfigMaps with the probe's label to a path that no controller serves.
func probeWebhook(target admissionv1.ServiceReference, probe string) admissionv1.MutatingWebhook {
	target.Path = new("/testbed-probe")
	return admissionv1.MutatingWebhook{
		Name:                    "probe.testbed.quintet.io",
		ClientConfig:            admissionv1.WebhookClientConfig{Service: &target},
		ObjectSelector:          &metav1.LabelSelector{MatchLabels: map[string]string{probeLabel: probe}},
		SideEffects:             new(admissionv1.SideEffectClassNone),
		AdmissionReviewVersions: []string{"v1"},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"configmaps"}},
		}},
	}
}

// reachable passes once the API server has loaded each configuration and trusts the controller, which is a moment
// after the controller is ready. The proof is that a probe is answered with 404.
func (s *webhookService) reachable(ctx context.Context, admin client.Client) error {
	for _, probe := range s.probes {
		err := admin.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
			Namespace: metav1.NamespaceDefault, GenerateName: "probe-", Labels: map[string]string{probeLabel: probe},
		}}, client.DryRunAll)
		if err == nil || !strings.Contains(err.Error(), "could not find the requested resource") {
			return errors.Join(errors.New("the API server does not reach the webhooks"), err)
		}
	}
	return nil
}

// add sends connections to an address until a process ends.
func (s *webhookService) add(address string, ended <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replicas = append(s.replicas, address)
	go func() {
		<-ended
		s.mu.Lock()
		defer s.mu.Unlock()
		s.replicas = slices.DeleteFunc(s.replicas, func(replica string) bool { return replica == address })
	}()
}

func (s *webhookService) serve() {
	for {
		caller, err := s.listener.Accept()
		if err != nil {
			return
		}
		go s.forward(caller)
	}
}

func (s *webhookService) forward(caller net.Conn) {
	defer caller.Close()
	s.mu.Lock()
	replicas := slices.Clone(s.replicas)
	s.mu.Unlock()
	for _, address := range slices.Backward(replicas) {
		replica, err := new(net.Dialer).DialContext(context.Background(), "tcp", address)
		if err != nil {
			continue // It is stopping.
		}
		go func() {
			defer replica.Close()
			_, _ = io.Copy(replica, caller)
		}()
		_, _ = io.Copy(caller, replica)
		return
	}
}
