package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// Pod is what the controller has told a pod.
type Pod struct {
	Config batch.Config
	Node   batch.Node
	// Address is the pod's IP address.
	Address string
}

// IsHead reports whether the pod is its cluster's head.
func (p Pod) IsHead() bool { return p.Node.Name == p.Config.Head }

// LoadPod reads the container's variables, and the ConfigMap as it is now.
func LoadPod() (Pod, error) {
	pod := Pod{Address: os.Getenv(batch.AddressVariable)}
	if err := json.Unmarshal([]byte(os.Getenv(batch.NodeVariable)), &pod.Node); err != nil {
		return pod, fmt.Errorf("reading the variable %s: %w", batch.NodeVariable, err)
	}
	config, err := os.ReadFile(filepath.Join(batch.ConfigDirectory, batch.ConfigKey))
	if err == nil {
		err = json.Unmarshal(config, &pod.Config)
	}
	if err != nil {
		return pod, fmt.Errorf("reading %s from the cluster's ConfigMap: %w", batch.ConfigKey, err)
	}
	return pod, nil
}

// awaitHead returns once the head's name resolves, or the worker has run out of tries.
func (p Pod) awaitHead(ctx context.Context) {
	if p.IsHead() || p.Node.HeadTries <= 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Duration(p.Node.HeadTries)*2*time.Second)
	defer cancel()
	err := Until(ctx, "the head's name", func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		_, err := net.DefaultResolver.LookupHost(ctx, p.Config.Head)
		return err
	})
	if err != nil {
		slog.Warn("Going on without the head", "cause", err)
	}
}
