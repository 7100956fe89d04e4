package integration_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/onsi/gomega/gbytes"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// restartDelay stands for the kubelet's ten seconds. The Job controller takes one to see a restart.
const restartDelay = 500 * time.Millisecond

var (
	builtIn   = []string{"reader", "work-writer", "status-writer"}
	reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)
	// signingIn keeps pods from writing the one kubeconfig of their service account at once.
	signingIn sync.Mutex
)

// sandbox is one pod. A directory stands for its root, and its containers are processes.
type sandbox struct {
	pod  *corev1.Pod
	step step
	kill context.CancelFunc
	// busy is true until the last container starts, or the pod is stopped.
	busy atomic.Bool
	log  *gbytes.Buffer

	root     string
	statuses []corev1.ContainerStatus
}

func (s *sandbox) run(ctx context.Context) {
	defer s.kill()
	if err := s.prepare(ctx); err != nil {
		fmt.Fprintln(s.log, "The pod cannot start:", err)
		s.report(ctx, corev1.PodFailed)
		return
	}
	containers := slices.Concat(s.pod.Spec.InitContainers, s.pod.Spec.Containers)
	for _, container := range containers {
		s.statuses = append(s.statuses,
			corev1.ContainerStatus{Name: container.Name, Image: container.Image, State: waiting("PodInitializing")})
	}
	for i, container := range containers {
		phase := corev1.PodPending
		if i >= len(s.pod.Spec.InitContainers) {
			phase = corev1.PodRunning
			s.busy.Store(false)
		}
		if !s.complete(ctx, container, &s.statuses[i], phase) {
			s.report(ctx, corev1.PodFailed)
			return
		}
	}
	s.report(ctx, corev1.PodSucceeded)
}

func waiting(reason string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}}
}

func (s *sandbox) prepare(ctx context.Context) error {
	s.root = filepath.Join(cluster.Dir, "pods", string(s.pod.UID))
	for _, dir := range []string{"kratix/input", "kratix/output", "kratix/metadata", "dev"} {
		if err := os.MkdirAll(filepath.Join(s.root, dir), 0o755); err != nil {
			return err
		}
	}
	signingIn.Lock()
	defer signingIn.Unlock()
	identity, err := cluster.ServiceAccount(ctx, s.pod.Namespace, s.pod.Spec.ServiceAccountName)
	if err != nil {
		return err
	}
	return os.Rename(identity.Kubeconfig, filepath.Join(s.root, "kubeconfig"))
}

// complete runs a container, again and again if the pod's policy says so, and reports whether it succeeded.
func (s *sandbox) complete(ctx context.Context, c corev1.Container, status *corev1.ContainerStatus, phase corev1.PodPhase) bool {
	for ; ; status.RestartCount++ {
		status.State = corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}}
		s.report(ctx, phase)
		if c.Name == s.pod.Spec.InitContainers[1].Name && status.RestartCount == 0 {
			kubelet.admit(ctx, s.step)
		}
		exit := s.execute(ctx, c)
		status.State = corev1.ContainerState{Terminated: exit}
		if exit.ExitCode == 0 || s.pod.Spec.RestartPolicy == corev1.RestartPolicyNever {
			return exit.ExitCode == 0
		}
		s.report(ctx, phase)
		status.LastTerminationState, status.State = status.State, waiting("CrashLoopBackOff")
		s.report(ctx, phase)
		select {
		case <-time.After(restartDelay << status.RestartCount):
		case <-ctx.Done():
			return false
		}
	}
}

func (s *sandbox) execute(ctx context.Context, container corev1.Container) *corev1.ContainerStateTerminated {
	exit := &corev1.ContainerStateTerminated{Reason: "Completed", StartedAt: metav1.Now()}
	messageFile := filepath.Join(s.root, container.TerminationMessagePath)
	cmd := s.command(ctx, container)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	err := errors.Join(os.WriteFile(messageFile, nil, 0o600), cmd.Run())
	message, _ := os.ReadFile(messageFile) // A container may remove it.
	exit.Message, exit.FinishedAt = string(message), metav1.Now()
	if err != nil {
		exit.Reason, exit.ExitCode = "Error", int32(cmd.ProcessState.ExitCode())
		if exit.Message == "" && container.TerminationMessagePolicy == corev1.TerminationMessageFallbackToLogsOnError {
			exit.Message = output.String()
		}
	}
	fmt.Fprintf(s.log, "%s%s ended with %d %s\n", &output, container.Name, exit.ExitCode, message)
	if slices.Contains(builtIn, container.Name) && strings.Contains(output.String()+exit.Message, SecretContent) {
		kubelet.fault("the container " + container.Name + " of " + s.pod.Name + " showed a password")
	}
	return exit
}

// command is the adapter for a built-in container. In any other, paths are moved below the sandbox's root.
func (s *sandbox) command(ctx context.Context, container corev1.Container) *exec.Cmd {
	variables := map[string]string{
		"PATH": os.Getenv("PATH"), "GOCOVERDIR": os.Getenv("GOCOVERDIR"),
		"KUBECONFIG": filepath.Join(s.root, "kubeconfig"), "QUINTET_ROOT": s.root,
	}
	for _, variable := range container.Env {
		variables[variable.Name] = substitute(variable.Value, variables)
	}
	words := slices.Concat(container.Command, container.Args)
	if slices.Contains(builtIn, container.Name) {
		words = append([]string{kubelet.adapter}, container.Args...)
	}
	rooted := strings.NewReplacer("/kratix/", s.root+"/kratix/", "/dev/termination-log", s.root+"/dev/termination-log")
	for i := 1; i < len(words); i++ {
		words[i] = rooted.Replace(substitute(words[i], variables))
	}
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir = s.root
	for name, value := range variables {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// substitute expands $(NAME) as Kubernetes does: $$ is a dollar sign, and an unknown name stays.
func substitute(text string, variables map[string]string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, known := variables[match[2:len(match)-1]]; known {
			return value
		}
		return match
	})
}

// report writes the pod's status, unless the node has ended the pod meanwhile.
func (s *sandbox) report(ctx context.Context, phase corev1.PodPhase) {
	if phase == corev1.PodFailed {
		s.busy.Store(false)
	}
	err := cluster.Node.SetPodStatus(ctx, client.ObjectKeyFromObject(s.pod), func(status *corev1.PodStatus) {
		if status.Phase != corev1.PodFailed {
			statuses, split := slices.Clone(s.statuses), min(len(s.statuses), len(s.pod.Spec.InitContainers))
			status.Phase, status.InitContainerStatuses, status.ContainerStatuses = phase, statuses[:split:split], statuses[split:]
		}
	})
	if client.IgnoreNotFound(err) != nil && ctx.Err() == nil {
		kubelet.fault("report on " + s.pod.Name + ": " + err.Error())
	}
}
