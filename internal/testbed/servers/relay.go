package servers

import (
	"context"
	"io"
	"net"
)

// StartRelay puts a gate on loopback in front of any TCP server at host:port. It records no requests. Down closes it.
func StartRelay(server string) (*Gate, error) {
	gate := &Gate{}
	return gate, gate.open("", func(listener net.Listener) {
		for {
			caller, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(caller, server)
		}
	})
}

func relay(caller net.Conn, server string) {
	defer caller.Close()
	callee, err := new(net.Dialer).DialContext(context.Background(), "tcp", server)
	if err != nil {
		return
	}
	go func() {
		defer callee.Close()
		_, _ = io.Copy(callee, caller)
	}()
	_, _ = io.Copy(caller, callee)
}
