// The pipeline adapter is the three built-in containers of a pipeline's pod. Its one argument says which.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/adapter"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/task"
)

const requestTimeout = time.Minute

var commands = map[string]func(adapter.Adapter, context.Context) error{
	task.Reader:       adapter.Adapter.ReadObject,
	task.WorkWriter:   adapter.Adapter.WriteWork,
	task.StatusWriter: adapter.Adapter.WriteStatus,
}

func main() {
	root := cmp.Or(os.Getenv("QUINTET_ROOT"), "/")
	if err := run(root, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		// The controller shows this file in a condition.
		file := filepath.Join(root, corev1.TerminationMessagePathDefault)
		if err := os.WriteFile(file, []byte(err.Error()), 0o600); err != nil { //nolint:gosec // Whoever runs it names the root.
			fmt.Fprintln(os.Stderr, err)
		}
		os.Exit(1)
	}
}

func run(root string, args []string) error {
	if len(args) != 1 || commands[args[0]] == nil {
		return fmt.Errorf("usage: pipeline-adapter %s|%s|%s", task.Reader, task.WorkWriter, task.StatusWriter)
	}
	var job task.Task
	if err := json.Unmarshal([]byte(os.Getenv(task.Variable)), &job); err != nil {
		return fmt.Errorf("the variable %s holds no task: %w", task.Variable, err)
	}
	client, err := connect()
	if err != nil {
		return fmt.Errorf("finding the API server: %w", err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return commands[args[0]](adapter.Adapter{Client: client, Task: job, Root: root, Log: slog.Default()}, ctx)
}

// connect uses KUBECONFIG if that is set, and otherwise the pod's account.
func connect() (dynamic.Interface, error) {
	rules := &clientcmd.ClientConfigLoadingRules{ExplicitPath: os.Getenv(clientcmd.RecommendedConfigPathEnvVar)}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{}).ClientConfig()
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	config.Timeout = requestTimeout
	config.UserAgent = "pipeline-adapter"
	config.WarningHandlerWithContext = rest.NoWarnings{} // A warning can quote the object.
	return dynamic.NewForConfig(config)
}
