package servers

import (
	"bytes"
	"crypto/rand"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/cgi" //nolint:gosec // Go has not passed the Proxy header on since 1.6.3.
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
)

// GitUser is who signs in to a Git server.
const GitUser = "deliverer"

// GitHTTPS is git http-backend behind TLS and basic authentication.
type GitHTTPS struct {
	Git
	// CA is the server's self-signed certificate, as PEM.
	CA string

	password atomic.Pointer[string]
	readOnly atomic.Bool
	backend  *cgi.Handler
}

// StartGitHTTPS starts a server with no repositories. It needs git on the PATH.
func StartGitHTTPS(address string) (*GitHTTPS, error) {
	git, err := exec.LookPath("git")
	if err != nil {
		return nil, err
	}
	if address, err = withPort(address); err != nil {
		return nil, err
	}
	certificate, authority, err := selfSigned(address)
	if err != nil {
		return nil, err
	}
	s := &GitHTTPS{Git: Git{base: "https://" + address}, CA: authority}
	if s.dir, err = os.MkdirTemp("", "git-https-"); err != nil {
		return nil, err
	}
	s.SetPassword(rand.Text())
	server := s.httpServer(http.HandlerFunc(s.answer))
	server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}}
	s.backend = &cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Dir: s.dir, Stderr: io.Discard, Logger: server.ErrorLog,
		Env: append(gitEnvironment(), "GIT_PROJECT_ROOT="+s.dir, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER="+GitUser),
	}
	if err := s.open(address, func(listener net.Listener) { _ = server.ServeTLS(listener, "", "") }); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Password is the one that is accepted now.
func (s *GitHTTPS) Password() string { return *s.password.Load() }

// SetPassword accepts that password and no other.
func (s *GitHTTPS) SetPassword(password string) { s.password.Store(&password) }

// SetReadOnly takes away the right to push, or gives it back.
func (s *GitHTTPS) SetReadOnly(readOnly bool) { s.readOnly.Store(readOnly) }

// Secret is the data of a state store's Secret that is accepted now.
func (s *GitHTTPS) Secret() map[string][]byte {
	return map[string][]byte{"username": []byte(GitUser), "password": []byte(s.Password())}
}

func (s *GitHTTPS) answer(response http.ResponseWriter, request *http.Request) {
	if user, password, _ := request.BasicAuth(); user != GitUser || password != s.Password() {
		response.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		http.Error(response, "wrong user or password", http.StatusUnauthorized)
		return
	}
	if s.readOnly.Load() && strings.HasSuffix(request.URL.RequestURI(), "git-receive-pack") {
		http.Error(response, "read-only access", http.StatusForbidden)
		return
	}
	// CGI must be told the length, which a chunked request does not give.
	body, err := io.ReadAll(request.Body)
	if err != nil {
		http.Error(response, err.Error(), http.StatusBadRequest)
		return
	}
	request.Body, request.ContentLength, request.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	s.backend.ServeHTTP(response, request)
}
