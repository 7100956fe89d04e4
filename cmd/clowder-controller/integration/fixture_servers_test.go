package integration_test

import (
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

// freeAddress is a loopback address at which nothing listens.
func freeAddress() string {
	GinkgoHelper()
	listener := Must(new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

// serve answers HTTP on loopback until the spec ends.
func serve(handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	DeferCleanup(server.Close)
	DeferCleanup(server.CloseClientConnections)
	return server
}

// startMinIO runs a real server at that address, and returns a client of it.
func startMinIO(address string) *minio.Client {
	GinkgoHelper()
	server := Must(servers.StartMinIO(ctx, Must(testbed.Fetch(ctx, "minio", GinkgoWriter)), address, SecretContent))
	DeferCleanup(server.Close)
	return Must(minio.New(address, &minio.Options{Creds: credentials.NewStaticV4(servers.MinIOUser, SecretContent, "")}))
}

// minioAt is the content of a Secret that points an environment at a server, in place of a name in the cluster's DNS.
func minioAt(address string) string {
	GinkgoHelper()
	host, port, err := net.SplitHostPort(address)
	Expect(err).NotTo(HaveOccurred())
	return fmt.Sprintf(`hostname: %s, port: %q, accessKey: %s, secretKey: $SECRET`, host, port, servers.MinIOUser)
}

// aCertificate is some certificate, as PEM.
func aCertificate() string {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
}
