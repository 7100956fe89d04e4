//go:build e2e

package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"strconv"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clowderv1 "github.com/quintet-io/quintet/api/clowder/v1alpha1"
)

// apps is a namespace that holds ClowdApps.
type apps struct{ namespace string }

func (a apps) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: a.namespace, Name: name}
}

func (a apps) createExample(ctx context.Context, name string) {
	GinkgoHelper()
	for _, object := range readExample("clowder/" + name) {
		object.SetNamespace(a.namespace)
		Expect(cluster.Create(ctx, object)).To(Succeed())
	}
}

// url leads through a deployment's Service, to the example environment's public port.
func (a apps) url(deployment string) string {
	return fmt.Sprintf("http://%s.%s.svc:8000/", deployment, a.namespace)
}

// pods returns the pods of a deployment, other than those on their way out.
func (a apps) pods(ctx context.Context, deployment string) []types.UID {
	GinkgoHelper()
	var pods corev1.PodList
	Expect(cluster.List(ctx, &pods, client.InNamespace(a.namespace), client.MatchingLabels{"pod": deployment})).To(Succeed())
	var running []types.UID
	for _, pod := range pods.Items {
		if pod.DeletionTimestamp == nil {
			running = append(running, pod.UID)
		}
	}
	return running
}

func (a apps) awaitReady(ctx context.Context, name string) {
	GinkgoHelper()
	Eventually(latest[clowderv1.ClowdApp](ctx, a.key(name))).Should(HaveField("Status.Ready", true))
}

// objectStore signs in to the store that an app's config names, as the app would.
func (a apps) objectStore(ctx context.Context, name string) *minio.Client {
	GinkgoHelper()
	var secret corev1.Secret
	Expect(cluster.Get(ctx, a.key(name), &secret)).To(Succeed())
	var config struct {
		ObjectStore struct {
			Hostname  string `json:"hostname"`
			Port      int    `json:"port"`
			AccessKey string `json:"accessKey"`
			SecretKey string `json:"secretKey"`
		} `json:"objectStore"`
	}
	Expect(json.Unmarshal(secret.Data[clowderv1.ConfigKey], &config)).To(Succeed())
	store := config.ObjectStore
	server, err := minio.New(net.JoinHostPort(store.Hostname, strconv.Itoa(store.Port)),
		&minio.Options{Creds: credentials.NewStaticV4(store.AccessKey, store.SecretKey, ""), Transport: browser.Transport})
	Expect(err).NotTo(HaveOccurred())
	return server
}

// latest returns a function for Eventually to poll.
func latest[T any, P interface {
	*T
	client.Object
}](ctx context.Context, key client.ObjectKey) func() (P, error) {
	return func() (P, error) {
		object := P(new(T))
		return object, cluster.Get(ctx, key, object)
	}
}
