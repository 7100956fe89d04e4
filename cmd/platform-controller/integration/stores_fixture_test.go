package integration_test

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

// servedStore is a state store of any kind, named $NS, with a server of its own and one Destination.
type servedStore struct {
	Object

	gate *servers.Gate
	// repository is nil for a bucket.
	repository *servers.Repository
	// all returns every file in the store.
	all func() files
	// rotate makes the server accept only new credentials, and returns those.
	rotate func() map[string][]byte
}

func serveGitOverHTTPS() servedStore {
	server := Must(servers.StartGitHTTPS(""))
	server.SetPassword(SecretContent)
	return serveGit(&server.Git, server.Secret(), fmt.Sprintf(`spec: {caBundle: %q}`, server.CA), func() map[string][]byte {
		server.SetPassword(SecretContent + "-new")
		return server.Secret()
	})
}

func serveGitOverSSH() servedStore {
	server := Must(servers.StartGitSSH(Must(testbed.Fetch(ctx, "openssh", GinkgoWriter)), ""))
	return serveGit(&server.Git, server.Secret(), `spec: {authMethod: ssh}`, func() map[string][]byte {
		Expect(server.RotateKey()).To(Succeed())
		return server.Secret()
	})
}

func serveGit(server *servers.Git, secret map[string][]byte, layer string, rotate func() map[string][]byte) servedStore {
	DeferCleanup(server.Close)
	repository := Must(server.Create("state", nil))
	DeferCleanup(repository.Verify)
	all := func() files { return Must(repository.Files("main")) }
	return servedStore{gitStores.Named("$NS"), &server.Gate, repository, all, rotate}.
		create(secret, fmt.Sprintf(`spec: {url: %q}`, repository.URL), layer)
}

func serveBucket() servedStore {
	server := Must(servers.StartMinIO(ctx, Must(testbed.Fetch(ctx, "minio", GinkgoWriter)), "", SecretContent))
	DeferCleanup(server.Close)
	client := func() *minio.Client {
		signer := credentials.NewStaticV4(servers.MinIOUser, server.Password(), "")
		return Must(minio.New(server.Address(), &minio.Options{Creds: signer}))
	}
	Expect(client().MakeBucket(ctx, "state", minio.MakeBucketOptions{})).To(Succeed())
	rotate := func() map[string][]byte {
		Expect(server.SetPassword(ctx, SecretContent+"-new")).To(Succeed())
		return server.Secret()
	}
	return servedStore{bucketStores.Named("$NS"), &server.Gate, nil, func() files { return bucketFiles(ctx, client()) }, rotate}.
		create(server.Secret(), fmt.Sprintf(`spec: {endpoint: %q, bucketName: state, insecure: true}`, server.Address()))
}

func bucketFiles(ctx context.Context, client *minio.Client) files {
	found := files{}
	for object := range client.ListObjectsIter(ctx, "state", minio.ListObjectsOptions{Recursive: true}) {
		Expect(object.Err).NotTo(HaveOccurred())
		body := Must(client.GetObject(ctx, "state", object.Key, minio.GetObjectOptions{}))
		// An object may be removed after it was listed.
		if content, err := io.ReadAll(body); minio.ToErrorResponse(err).Code != minio.NoSuchKey {
			found[object.Key] = string(Must(content, err))
		}
		Expect(body.Close()).To(Succeed())
	}
	return found
}

func (s servedStore) create(secret map[string][]byte, layers ...string) servedStore {
	GinkgoHelper()
	Secrets.Named("$NS").Create(secretOf(secret))
	removeAfterSpec(s.Create(append(layers, `spec: {path: top, secretRef: {namespace: $NS, name: $NS}}`)...))
	gitStore{Object: s.Object}.createDestination("$NS", `spec: {stateStoreRef: {kind: `+s.Kind.Name+`}}`)
	s.Reaches("Ready", isTrue, "StateStoreReady")
	return s
}

func secretOf(data map[string][]byte) string {
	var fields []string
	for key, value := range data {
		fields = append(fields, fmt.Sprintf("%s: %q", key, value))
	}
	return "stringData: {" + strings.Join(fields, ", ") + "}"
}

// storedAs is the path in a served store of a file of the hand-made Work db.
func storedAs(file string) string {
	return Expand("top/$NS/resources/$NS/manual/db/hand/5058f/" + file)
}

func (s servedStore) comesToHold(expected files) {
	GinkgoHelper()
	Eventually(s.all).WithPolling(aMoment / 3).Should(Equal(expected))
}

// holdPushOf returns once the push that an action causes has reached a stage.
func holdPushOf(repository *servers.Repository, stage servers.Stage, action func()) *servers.Hold {
	GinkgoHelper()
	hold := Must(repository.HoldPush(stage))
	action()
	Eventually(hold.Reached).Should(BeClosed())
	return hold
}
