package testbed

import (
	"context"
	"fmt"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// tokenLifetime outlasts a demo that is left running.
const tokenLifetime = 365 * 24 * time.Hour

// Identity is a way into the cluster.
type Identity struct {
	// User is the name that RBAC and the audit log know.
	User string
	// Config has no client-side rate limit.
	Config *rest.Config
	// Kubeconfig is the path of a file with the same credentials.
	Kubeconfig string
}

// ServiceAccount returns the identity of a service account, which it creates if need be. It grants no rights.
func (c *Cluster) ServiceAccount(ctx context.Context, namespace, name string) (Identity, error) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	if err := c.Client.Create(ctx, account); client.IgnoreAlreadyExists(err) != nil {
		return Identity{}, err
	}
	request := &authenticationv1.TokenRequest{}
	request.Spec.ExpirationSeconds = new(int64(tokenLifetime / time.Second))
	if err := c.Client.SubResource("token").Create(ctx, account, request); err != nil {
		return Identity{}, fmt.Errorf("get a token for %s/%s: %w", namespace, name, err)
	}
	return c.identity("system:serviceaccount:"+namespace+":"+name, request.Status.Token, namespace)
}

func (c *Cluster) identity(user, token, namespace string) (Identity, error) {
	const name = "testbed"
	identity := Identity{
		User:       user,
		Config:     rest.AnonymousClientConfig(c.Config),
		Kubeconfig: c.file(strings.ReplaceAll(user, ":", ".") + ".kubeconfig"),
	}
	identity.Config.BearerToken = token
	return identity, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: c.Config.Host, CertificateAuthorityData: c.Config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{user: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: user, Namespace: namespace}},
		CurrentContext: name,
	}, identity.Kubeconfig)
}
