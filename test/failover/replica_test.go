package failover_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

// replica has a token of its own, which marks its requests in the audit log, and its own way to the API server.
type replica struct {
	*testbed.Controller
	// identity is its name in the Lease, and credential in the audit log.
	identity, credential string
	network              *servers.Gate
}

var loggedIdentity = regexp.MustCompile(`"identity":"([^"]+)"`)

// add starts a replica, and returns once it is ready.
func (r *replicas) add(ctx context.Context) *replica {
	network, err := servers.StartRelay(strings.TrimPrefix(r.bench.Config.Host, "https://"))
	r.Expect(err).NotTo(HaveOccurred())
	command := r.bench.Command(r.domain)
	token, credential := r.newToken(ctx, command.As.User)

	config, err := clientcmd.LoadFromFile(command.As.Kubeconfig)
	r.Expect(err).NotTo(HaveOccurred())
	current := config.Contexts[config.CurrentContext]
	config.Clusters[current.Cluster].Server, config.AuthInfos[current.AuthInfo].Token = "https://"+network.Address(), token
	command.As.Kubeconfig = filepath.Join(r.bench.Dir, credential+".kubeconfig")
	r.Expect(clientcmd.WriteToFile(*config, command.As.Kubeconfig)).To(Succeed())

	controller, err := r.bench.Run(ctx, command)
	r.Expect(err).NotTo(HaveOccurred())
	identity := loggedIdentity.FindStringSubmatch(controller.Logs())
	r.Expect(identity).NotTo(BeNil(), "it has not logged its identity")
	added := &replica{Controller: controller, identity: identity[1], credential: credential, network: network}
	r.started = append(r.started, added)
	return added
}

func (r *replicas) newToken(ctx context.Context, user string) (token, credential string) {
	name := user[strings.LastIndex(user, ":")+1:]
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: r.domain.Home(), Name: name}}
	var request authenticationv1.TokenRequest
	r.Expect(r.bench.Client.SubResource("token").Create(ctx, account, &request)).To(Succeed())
	payload, err := base64.RawURLEncoding.DecodeString(strings.Split(request.Status.Token, ".")[1])
	r.Expect(err).NotTo(HaveOccurred())
	var claims struct{ JTI string }
	r.Expect(json.Unmarshal(payload, &claims)).To(Succeed())
	return request.Status.Token, "JTI=" + claims.JTI
}

// requestsOf returns those of a replica's requests that pass a test.
func (r *replicas) requestsOf(one *replica, keep func(testbed.Request) bool) []testbed.Request {
	GinkgoHelper()
	requests, err := r.audit.Requests()
	r.Expect(err).NotTo(HaveOccurred())
	return slices.DeleteFunc(requests, func(request testbed.Request) bool {
		return request.Credential != one.credential || !keep(request)
	})
}

func isElection(request testbed.Request) bool { return request.Resource == "leases" }

// isAction holds for a write, and for a command in a pod. Two kinds of write need no Lease. An event only reports what
// has been done. A replica cannot serve its webhooks, and so cannot be ready, until their certificate exists.
func isAction(request testbed.Request) bool {
	writes := slices.Contains([]string{"create", "update", "patch", "delete", "deletecollection"}, request.Verb)
	certificate := strings.HasSuffix(request.Resource, "webhookconfigurations") ||
		request.Resource == "secrets" && request.Namespace == "platform-system"
	return request.Resource == "pods/exec" || writes && !isElection(request) && request.Resource != "events" && !certificate
}
