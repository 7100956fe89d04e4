package proxy

import (
	"bytes"
	"io"
	"net/http"
	"testing"

	"github.com/onsi/gomega"
)

func TestTargetsArriveAsSent(t *testing.T) {
	plain, stripping := start(t, Config{}, echoTarget), start(t, Config{StripPathPrefix: "/s/n"}, echoTarget)
	for _, target := range []string{
		"/", "/a%2Fb", "/a%2fb%20c", "/%61", "/a//b/", "//a", "//a%2Fb", "/a/../b/.", "/a%2Fb|[c]^{é}", "/a;b=c",
		"/a?", "/a?x=1;y=2", "/a?z=%zz&b=+&a=%2F", "/s/x",
	} {
		plain.Expect(plain.do("GET " + target).header.Get("Target")).To(gomega.Equal(target))
		stripping.Expect(stripping.do("GET /s/n" + target).header.Get("Target")).To(gomega.Equal(target))
	}
}

func TestStripping(t *testing.T) {
	tests := []struct{ name, prefix, target, want string }{
		{"both slashes", "/s/n/", "/s/n/x", "/x"},
		{"no slashes", "s/n", "/s/n/x", "/x"},
		{"only once", "/s", "/s/s/x", "/s/x"},
		{"root", "/", "/x", "/x"},
		{"outside the prefix", "/s/n", "/other/s/n/x", "/other/s/n/x"},
		{"longer segment", "/s/n", "/s/name/x", "/s/name/x"},
		{"escaped slash is no separator", "/s/n", "/s/n%2Fx", "/s/n%2Fx"},
		{"prefix spelled another way", "/s/a b", "/%73/a%20b/%2F", "/%2F"},
		{"escaped prefix", "/a%20b", "/a%20b/x", "/x"},
		{"prefix with a query", "/lab?x=1/", "/lab/tree", "/tree"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := start(t, Config{StripPathPrefix: tt.prefix}, echoTarget)
			f.Expect(f.do("GET " + tt.target).header.Get("Target")).To(gomega.Equal(tt.want))
		})
	}
}

func TestBarePrefixRedirects(t *testing.T) {
	f := start(t, Config{StripPathPrefix: "/s/n/"}, echoTarget)
	got := f.do("GET /s/n?a=1;b")
	f.Expect(got.status).To(gomega.Equal(307))
	f.Expect(got.header.Get("Location")).To(gomega.Equal("/s/n/?a=1;b"))
}

func TestHeadersArriveAsSent(t *testing.T) {
	sent := http.Header{
		"Cookie":             {"renku-auth=" + token},
		"X-Forwarded-For":    {"192.0.2.1, 192.0.2.2", "192.0.2.3"},
		"X-Forwarded-Host":   {"public.example"},
		"X-Forwarded-Proto":  {"https"},
		"X-Forwarded-Prefix": {"/s"},
	}
	lines := []string{"Forwarded: proto=https"}
	for name, values := range sent {
		for _, value := range values {
			lines = append(lines, name+": "+value)
		}
	}
	for prefix, forwarded := range map[string]string{"": "proto=https", "/s": ""} {
		received := make(chan *http.Request, 1)
		f := start(t, Config{Token: token, StripPathPrefix: prefix}, func(_ http.ResponseWriter, r *http.Request) {
			received <- r.Clone(r.Context())
		})
		f.do("GET /s/", lines...)

		got := <-received
		f.Expect(got.Host).To(gomega.Equal("session.example"))
		f.Expect(got.Header.Get("Forwarded")).To(gomega.Equal(forwarded))
		got.Header.Del("Forwarded")
		f.Expect(got.Header).To(gomega.Equal(sent), "nothing is added, Accept-Encoding included")
	}
}

func TestResponsesArriveAsSent(t *testing.T) {
	for _, contentType := range [][]string{nil, {"text/x-r"}} {
		f := start(t, Config{}, func(w http.ResponseWriter, _ *http.Request) {
			w.Header()["Content-Type"] = contentType
			w.Header().Set("Content-Encoding", "gzip")
			w.WriteHeader(http.StatusTeapot)
			_, _ = io.WriteString(w, "<html>")
		})
		got := f.do("GET /")
		f.Expect(got.status).To(gomega.Equal(http.StatusTeapot))
		f.Expect(got.body).To(gomega.Equal("<html>"))
		f.Expect(got.header["Content-Type"]).To(gomega.Equal(contentType))
		f.Expect(got.header.Get("Content-Encoding")).To(gomega.Equal("gzip"))
	}
}

func TestBodiesStreamBothWaysAtOnce(t *testing.T) {
	f := start(t, Config{}, func(w http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(w)
		_ = control.EnableFullDuplex()
		w.Header().Set("Content-Length", "8")
		for range 2 {
			_, _ = io.CopyN(w, r.Body, 4)
			_ = control.Flush()
		}
	})
	c := f.dial(f.users)
	c.send("POST /", "Transfer-Encoding: chunked")
	c.write("4\r\none\n\r\n")
	c.await("one")
	c.write("4\r\ntwo\n\r\n0\r\n\r\n")
	c.await("two")
}

func TestUploadRefusedHalfway(t *testing.T) {
	f := start(t, Config{}, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Connection", "close")
		w.WriteHeader(http.StatusRequestEntityTooLarge)
	})
	c := f.dial(f.users)
	c.send("POST /", "Content-Length: 8")
	c.write("half")
	f.Expect(c.receive().status).To(gomega.Equal(http.StatusRequestEntityTooLarge))
	c.write("rest")
	f.awaitQuiet()
}

func TestUploadsShareAConnection(t *testing.T) {
	f := start(t, Config{}, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = io.Copy(w, bytes.NewReader(body))
	})
	c := f.dial(f.users)
	for range 50 {
		c.send("POST /", "Content-Length: 4")
		c.write("body")
		f.Expect(c.receive().body).To(gomega.Equal("body"))
	}
}

func TestUpstreamDown(t *testing.T) {
	f := start(t, Config{}, echoTarget)
	f.upstream.Close()
	f.Expect(f.do("GET /").status).To(gomega.Equal(502))
	f.Expect(f.do("POST /", "Content-Length: 4", "Expect: 100-continue").status).To(gomega.Equal(502))
	f.Expect(f.do("GET " + HealthPath).status).To(gomega.Equal(200))
}
