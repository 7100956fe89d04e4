package kubelet

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/remotecommand"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"
)

// streams holds those that the caller has opened, by type.
type streams map[string]httpstream.Stream

type opening struct {
	stream  httpstream.Stream
	replied <-chan struct{}
}

// serve speaks SPDY, into which the API server translates a client's WebSocket.
func serve(w http.ResponseWriter, r *http.Request, handler Handler) {
	if _, err := httpstream.Handshake(r, w, []string{remotecommand.StreamProtocolV4Name}); err != nil {
		return // It has answered.
	}
	openings := make(chan opening, expectedStreams(r))
	connection := spdy.NewResponseUpgrader().UpgradeResponse(w, r, func(stream httpstream.Stream, replied <-chan struct{}) error {
		openings <- opening{stream, replied}
		return nil
	})
	if connection == nil {
		return
	}
	defer connection.Close()
	ctx, hungUp := context.WithCancel(r.Context())
	go func() {
		<-connection.CloseChan()
		hungUp()
	}()

	open := streams{}
	for range cap(openings) {
		select {
		case opened := <-openings:
			<-opened.replied
			open[opened.stream.Headers().Get(corev1.StreamType)] = opened.stream
		case <-ctx.Done():
			return
		}
	}
	open.finish(handler(ctx, Exec{
		Container: r.PathValue("container"),
		Command:   r.URL.Query()[corev1.ExecCommandParam],
		Stdin:     open.reader(corev1.StreamTypeStdin),
		Stdout:    open.writer(corev1.StreamTypeStdout),
	}))
	<-ctx.Done() // Closing first could cut off what the caller has yet to read.
}

func expectedStreams(r *http.Request) int {
	count := 1 // For the exit status.
	for _, parameter := range []string{corev1.ExecStdinParam, corev1.ExecStdoutParam, corev1.ExecStderrParam, corev1.ExecTTYParam} {
		if r.URL.Query().Get(parameter) == "1" {
			count++
		}
	}
	return count
}

func (s streams) reader(streamType string) io.Reader {
	if stream, open := s[streamType]; open {
		return stream
	}
	return http.NoBody
}

func (s streams) writer(streamType string) io.Writer {
	if stream, open := s[streamType]; open {
		return stream
	}
	return io.Discard
}

// finish reports how the command ended. A write fails only if the caller has gone.
func (s streams) finish(fault error) {
	status := metav1.Status{Status: metav1.StatusSuccess}
	if fault != nil {
		fmt.Fprintln(s.writer(corev1.StreamTypeStderr), fault)
		status = metav1.Status{
			Status:  metav1.StatusFailure,
			Reason:  remotecommand.NonZeroExitCodeReason,
			Details: &metav1.StatusDetails{Causes: []metav1.StatusCause{{Type: remotecommand.ExitCodeCauseType, Message: "1"}}},
		}
	}
	_ = json.NewEncoder(s.writer(corev1.StreamTypeError)).Encode(status)
	for _, stream := range s {
		_ = stream.Close()
	}
}
