package proxy

import (
	"bytes"
	"testing"

	"github.com/coder/websocket"
	"github.com/onsi/gomega"
)

func TestStatsFormat(t *testing.T) {
	f := start(t, Config{Token: token}, echoTarget)
	f.tick()
	got := f.dial(f.stats).roundTrip("GET /request_stats")
	f.Expect(got.header.Get("Content-Type")).To(gomega.Equal("application/json"))
	f.Expect(got.body).To(gomega.MatchJSON(`{"last_request_time": "2026-03-01T09:00:00Z", "user_activity": false}`))
	f.Expect(f.dial(f.stats).roundTrip("GET /lab", rightCookie).status).To(gomega.Equal(404))
}

func TestWhichRequestsCount(t *testing.T) {
	tests := []struct {
		name, target string
		headers      []string
		counts       bool
	}{
		{"admitted", "/s/lab", []string{rightCookie}, true},
		{"no credential", "/s/lab", nil, false},
		{"wrong credential", "/s/lab", []string{rightCookie + "x"}, false},
		{"health", HealthPath, []string{rightCookie}, false},
		{"probe", "/s/lab", []string{rightCookie, "User-Agent: kube-probe/1.37"}, false},
		{"ignored, whatever the query", "/s/api/status?t=1", []string{rightCookie}, false},
		{"ignored only once stripped", "/s/poll", []string{rightCookie}, true},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := start(t, Config{Token: token, StripPathPrefix: "/s", IgnorePaths: []string{"/s/api/status", "/poll"}}, echoTarget)
			want := neverActive
			if now := f.tick(); tt.counts {
				want = activeAt(now)
			}
			f.do("GET "+tt.target, tt.headers...)
			f.awaitQuiet()
			f.Expect(f.activity()).To(gomega.Equal(want))
		})
	}
}

func TestRequestCountsWhenItStartsAndEnds(t *testing.T) {
	for _, ending := range []string{"completed", "abandoned"} {
		t.Run(ending, func(t *testing.T) {
			release := make(chan struct{})
			f := start(t, Config{}, holdUntil(release))
			began := f.tick()
			c := f.dial(f.users)
			c.send("GET /events")
			c.await("data: first")

			ended := f.tick()
			f.Expect(f.activity()).To(gomega.Equal(activeAt(began)))
			if ending == "completed" {
				close(release)
			} else {
				c.close()
			}
			f.Eventually(f.activity).Should(gomega.Equal(activeAt(ended)))
		})
	}
}

func TestWebSocketCountsOnlyTheClientsMessages(t *testing.T) {
	f, browser, server := startWebSocket(t, Config{Token: token}, "/kernel")
	last := f.now()
	for _, size := range []int{0, 1, 125, 126, 1 << 16, 1 << 20} {
		message := bytes.Repeat([]byte("x"), size)
		f.tick()
		f.pass(server, browser, message)
		f.Expect(f.activity()).To(gomega.Equal(activeAt(last)))

		last = f.tick()
		f.pass(browser, server, message)
		f.Expect(f.activity()).To(gomega.Equal(activeAt(last)))
	}

	f.tick()
	browser.CloseRead(t.Context())
	server.CloseRead(t.Context())
	f.Expect(browser.Ping(t.Context())).To(gomega.Succeed())
	f.Expect(server.Ping(t.Context())).To(gomega.Succeed())
	f.Expect(browser.Close(websocket.StatusNormalClosure, "tab closed")).To(gomega.Succeed())
	f.awaitQuiet()
	f.Consistently(f.activity).Should(gomega.Equal(activeAt(last)))
}

func TestWebSocketAtAnIgnoredPath(t *testing.T) {
	f, browser, server := startWebSocket(t, Config{IgnorePaths: []string{"/events/"}}, "/events/subscribe")
	f.tick()
	f.pass(browser, server, []byte("poll"))
	f.Expect(f.activity()).To(gomega.Equal(neverActive))
}
