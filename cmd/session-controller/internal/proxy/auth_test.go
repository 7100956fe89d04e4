package proxy

import (
	"net/http"
	"testing"

	"github.com/onsi/gomega"
)

func TestCredentials(t *testing.T) {
	tests := []struct {
		name    string
		headers []string
		want    int
	}{
		{"cookie", []string{rightCookie}, 200},
		{"quoted cookie", []string{`Cookie: renku-auth="` + token + `"`}, 200},
		{"cookie among malformed ones", []string{`Cookie: a={"b":1}; ; renku-auth=` + token}, 200},
		{"stale cookie of the same name first", []string{"Cookie: renku-auth=old; renku-auth=" + token}, 200},
		{"bearer", []string{rightBearer}, 200},
		{"bearer in lower case", []string{"authorization: bearer  " + token}, 200},
		{"right cookie, wrong bearer", []string{rightCookie, "Authorization: Bearer no"}, 200},
		{"wrong cookie, right bearer", []string{"Cookie: renku-auth=no", rightBearer}, 200},
		{"nothing", nil, 400},
		{"empty cookie", []string{"Cookie: renku-auth="}, 400},
		{"empty bearer", []string{"Authorization: Bearer "}, 400},
		{"another cookie", []string{"Cookie: other=" + token}, 400},
		{"another scheme", []string{"Authorization: Basic " + token}, 400},
		{"probe", []string{"User-Agent: kube-probe/1.37"}, 400},
		{"WebSocket", []string{"Connection: Upgrade", "Upgrade: websocket"}, 400},
		{"wrong cookie", []string{"Cookie: renku-auth=no"}, 401},
		{"longer token", []string{rightBearer + "x"}, 401},
		{"shorter token", []string{rightBearer[:len(rightBearer)-1]}, 401},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := start(t, Config{Token: token}, echoTarget)
			got := f.do("GET /lab", tt.headers...)
			f.Expect(got.status).To(gomega.Equal(tt.want))
			reached := got.header.Get("Target") != ""
			f.Expect(reached).To(gomega.Equal(tt.want == 200), "reached the upstream")
			f.Expect(got.header).NotTo(gomega.HaveKey("Set-Cookie"))
		})
	}
}

func TestTokenMayEndInANewline(t *testing.T) {
	f := start(t, Config{Token: token + "\n"}, echoTarget)
	f.Expect(f.do("GET /", rightCookie).status).To(gomega.Equal(200))
}

func TestWithoutATokenEverythingPasses(t *testing.T) {
	f := start(t, Config{}, echoTarget)
	f.Expect(f.do("GET /").status).To(gomega.Equal(200))
	f.Expect(f.do("GET /", "Authorization: Bearer any").status).To(gomega.Equal(200))
}

func TestOnlyTheHealthPathNeedsNoCredential(t *testing.T) {
	f := start(t, Config{Token: token, StripPathPrefix: "/s", IgnorePaths: []string{"/poll"}},
		func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s reached the upstream", r.RequestURI) })

	f.Expect(f.do("GET " + HealthPath).status).To(gomega.Equal(200))
	f.Expect(f.do("GET " + HealthPath + "?x=/../lab").status).To(gomega.Equal(200))
	for _, target := range []string{
		HealthPath + "/", HealthPath + "z", HealthPath + "/../../lab", HealthPath + "%2F..%2F..%2Flab",
		HealthPath + ";/lab", HealthPath + "#/lab", "/" + HealthPath, "/lab/.." + HealthPath, "/lab?" + HealthPath,
		"/__amalthea__%2Fhealth", "/s" + HealthPath, "/s", "/poll", StatsPath,
	} {
		f.Expect(f.do("GET "+target).status).To(gomega.Equal(400), target)
	}
}

func TestSecretsStayOutOfTheLog(t *testing.T) {
	f := start(t, Config{Token: token}, func(w http.ResponseWriter, r *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_ = r.Write(conn) // Not a response, so the transport's error quotes it.
			_ = conn.Close()
		}
	})
	f.Expect(f.do("GET /lab/"+token+"?q=private", rightCookie+"; other=private").status).To(gomega.Equal(502))
	f.Expect(f.do("GET /lab?q=private", "Authorization: Bearer private").status).To(gomega.Equal(401))
	f.upstream.Close()
	f.Expect(f.do("GET /lab?q=private", rightBearer).status).To(gomega.Equal(502))

	f.Expect(f.logged()).To(gomega.And(gomega.ContainSubstring("path=/lab"), gomega.ContainSubstring("connection refused")))
	f.Expect(f.logged()).NotTo(gomega.Or(gomega.ContainSubstring(token), gomega.ContainSubstring("private")))
}
