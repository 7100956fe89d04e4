package faults_test

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/quintet-io/quintet/internal/testbed"
)

// The shares of requests that fail. Half of the writes that fail have taken effect.
const (
	failingReads  = 0.03
	failingWrites = 0.15
)

// proxy stands between one controller and the API server, and fails some of its requests.
type proxy struct {
	*httptest.Server
	failing atomic.Bool
	// passed and failed count the requests.
	passed, failed atomic.Int64

	upstream http.Handler
	tally    *tally
	mutex    sync.Mutex
	random   *rand.Rand
}

// startProxy points a command at a new proxy. The controller's own token passes through, so its rights are the same.
func startProxy(command *testbed.Command, random *rand.Rand, tally *tally) (*proxy, error) {
	config := rest.AnonymousClientConfig(command.As.Config)
	config.NextProtos = []string{"http/1.1"} // An exec upgrades its connection.
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	target, err := url.Parse(config.Host)
	if err != nil {
		return nil, err
	}
	kubeconfig, err := clientcmd.LoadFromFile(command.As.Kubeconfig)
	if err != nil {
		return nil, err
	}
	quiet := slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	p := &proxy{random: random, tally: tally, upstream: &httputil.ReverseProxy{
		Rewrite: func(request *httputil.ProxyRequest) { request.SetURL(target) }, Transport: transport, ErrorLog: quiet,
	}}
	p.Server = httptest.NewUnstartedServer(p)
	p.Config.ErrorLog = quiet
	p.StartTLS()
	for _, cluster := range kubeconfig.Clusters {
		cluster.Server = p.URL
		cluster.CertificateAuthorityData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.Certificate().Raw})
	}
	command.As.Kubeconfig += ".proxied"
	return p, clientcmd.WriteToFile(*kubeconfig, command.As.Kubeconfig)
}

func (p *proxy) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	p.tally.add(requests)
	code, late := p.draw(request)
	if code == 0 {
		p.passed.Add(1)
		p.upstream.ServeHTTP(response, request)
		return
	}
	p.failed.Add(1)
	p.tally.add(fmt.Sprint("failed with ", code))
	if late {
		outcome := httptest.NewRecorder()
		if p.upstream.ServeHTTP(outcome, request); outcome.Code < http.StatusMultipleChoices {
			p.tally.add(failedLate)
		}
	}
	// With no Retry-After, the client library does not hide a failure from the controller.
	status := apierrors.NewGenericServerResponse(code, "", schema.GroupResource{}, "", "injected", 0, false).Status()
	status.APIVersion, status.Kind = "v1", "Status"
	response.Header().Set("Content-Type", "application/json")
	response.WriteHeader(code)
	_ = json.NewEncoder(response).Encode(status)
}

// draw returns the code to fail a request with, or 0, and whether the request is to take effect first.
func (p *proxy) draw(request *http.Request) (code int, late bool) {
	if !p.failing.Load() {
		return 0, false
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	codes, share := []int{http.StatusTooManyRequests, http.StatusInternalServerError}, failingReads
	if request.Method != http.MethodGet && request.Header.Get("Upgrade") == "" {
		codes, share, late = append(codes, http.StatusConflict), failingWrites, p.random.IntN(2) == 0
	}
	if p.random.Float64() >= share {
		return 0, false
	}
	return codes[p.random.IntN(len(codes))], late
}
