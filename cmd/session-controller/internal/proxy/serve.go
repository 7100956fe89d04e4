package proxy

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// Serve serves users on one listener and Stats on the other, until ctx ends or a listener fails.
// Requests in flight then have drainTimeout to finish. WebSockets never finish, so they close with the last request.
func (p *Proxy) Serve(ctx context.Context, users, stats net.Listener, drainTimeout time.Duration) error {
	// Cancelling this is the only way to close WebSockets, which the server no longer tracks.
	connCtx, closeWebSockets := context.WithCancel(context.WithoutCancel(ctx))
	defer closeWebSockets()
	defer p.upstream.transport.CloseIdleConnections()

	statsMux := http.NewServeMux()
	statsMux.Handle("GET "+StatsPath, p.activity)
	userServer, statsServer := p.newServer(connCtx, p), p.newServer(connCtx, statsMux)
	defer func() { _, _ = userServer.Close(), statsServer.Close() }()

	failed := make(chan error, 2)
	go func() { failed <- userServer.Serve(users) }()
	go func() { failed <- statsServer.Serve(stats) }()
	p.log.Info("Serving", "address", users.Addr(), "stats", stats.Addr(), "authenticating", p.gate.token != "")

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	p.log.Info("Draining", "timeout", drainTimeout)
	drainCtx, cancel := context.WithTimeout(connCtx, drainTimeout)
	defer cancel()
	if err := userServer.Shutdown(drainCtx); err != nil {
		p.log.Warn("Cutting off the requests still in flight", "cause", err)
	}
	return nil
}

// newServer sets no limit on the duration of a body: uploads and event streams may last for hours.
func (p *Proxy) newServer(ctx context.Context, handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          slog.NewLogLogger(p.log.Handler(), slog.LevelError),
		MaxHeaderBytes:    128 << 10,
		ReadHeaderTimeout: 30 * time.Second,
		IdleTimeout:       2 * time.Minute, // Above the usual 60 to 90 s of the proxies in front, so that they close first.
	}
}
