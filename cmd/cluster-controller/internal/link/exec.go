package link

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch/pbs"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch/slurm"
)

// A WebSocket is opened with a GET, for which newer API servers demand create as well.
// +kubebuilder:rbac:groups="",resources=pods/exec,verbs=get;create

// The most of a command's output that is kept. The pod is the user's, and may print anything.
const (
	maxOutputBytes = 16 << 20
	maxErrorBytes  = 512
)

// passingDetail matches the addresses, times and IDs that differ between two failures of one cause.
var passingDetail = regexp.MustCompile(`[0-9a-f]{32,}|[0-9.]+:\d+->|\d{4}-\d\d-\d\dT[0-9:.]+Z?`)

// OverExec returns an Exchange that runs commands in the head's pod. That takes no network route and no credential.
func OverExec(config *rest.Config) (Exchange, error) {
	core, err := corev1client.NewForConfig(config)
	return func(ctx context.Context, question Question) (batch.Report, error) {
		h := head{config: config, core: core.RESTClient(), Question: question}
		if !question.Request.Fixed {
			return h.askAgent(ctx)
		}
		if question.Request.Config.System == v1alpha1.TypeSlurm {
			return batch.Sync(ctx, slurm.New(h.shell), question.Request)
		}
		return batch.Sync(ctx, pbs.New(h.shell), question.Request)
	}, err
}

type head struct {
	Question
	config *rest.Config
	core   rest.Interface
}

func (h head) askAgent(ctx context.Context) (report batch.Report, err error) {
	request, err := json.Marshal(h.Request)
	if err != nil {
		return report, err
	}
	output, err := h.run(ctx, bytes.NewReader(request), batch.Agent, batch.CommandSync)
	if err == nil && json.Unmarshal(output, &report) != nil {
		err = errors.New("the agent's answer is not a report")
	}
	return report, err
}

func (h head) shell(ctx context.Context, command ...string) ([]byte, error) {
	return h.run(ctx, nil, command...)
}

func (h head) run(ctx context.Context, input io.Reader, command ...string) ([]byte, error) {
	url := h.core.Get().Namespace(h.Namespace).Resource("pods").Name(h.Request.Config.Head).SubResource("exec").VersionedParams(
		&corev1.PodExecOptions{Container: h.Container, Command: command, Stdin: input != nil, Stdout: true, Stderr: true},
		scheme.ParameterCodec).URL()
	executor, err := remotecommand.NewWebSocketExecutor(h.config, http.MethodGet, url.String())
	if err != nil {
		return nil, err
	}
	output, complaint := &capped{room: maxOutputBytes}, &capped{room: maxErrorBytes}
	err = executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdin: input, Stdout: output, Stderr: complaint})
	switch _, exited := errors.AsType[exec.CodeExitError](err); {
	case ctx.Err() != nil: // The streams may still be written to.
		return nil, errors.New("it did not answer in time")
	case exited && len(complaint.kept) > 0:
		return nil, errors.New(passingDetail.ReplaceAllString(strings.TrimSpace(string(complaint.kept)), ""))
	case err != nil:
		return nil, errors.New(passingDetail.ReplaceAllString(err.Error(), ""))
	case output.room < 0:
		return nil, fmt.Errorf("%s printed more than %d MiB", command[0], maxOutputBytes>>20)
	}
	return output.kept, nil
}

// capped keeps the start of a stream.
type capped struct {
	kept []byte
	room int
}

func (c *capped) Write(p []byte) (int, error) {
	c.kept = append(c.kept, p[:min(len(p), max(c.room, 0))]...)
	c.room -= len(p)
	return len(p), nil
}
