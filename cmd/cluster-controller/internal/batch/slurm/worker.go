package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const (
	// upFile exists while the head's last word is that this node is up.
	upFile = localDirectory + "/up"
	// answerTimeout bounds a question to a head that may have gone.
	answerTimeout = 5 * time.Second
	// joinTimeout is how long slurmd has to register, before it is started again.
	joinTimeout = 30 * time.Second
)

// worker keeps one node registered with the head.
type worker struct {
	system
	program string
	pod     agent.Pod
	daemons *agent.Daemons
	// drain is the reason for which the node was last seen drained. It outlives the head's record.
	drain string
}

func (w *worker) start(ctx context.Context) error {
	// This much reaches the head. slurmd then fetches the whole file, and keeps it current.
	config := w.pod.Config
	config.Settings = batch.Settings{}
	text, err := Render(config, config.Head)
	if err == nil {
		err = errors.Join(agent.WriteFile(w.files.config, []byte(text), readable), agent.MakeDirectories(spoolDirectory))
	}
	if err == nil {
		err = w.join(ctx)
	}
	if err != nil {
		return err
	}
	link := w.files.config + ".new"
	if err := os.Symlink(spoolDirectory+"/conf-cache/slurm.conf", link); err != nil {
		return err
	}
	w.daemons.Go("registration", func() error { return w.watch(ctx) })
	return os.Rename(link, w.files.config)
}

// join starts slurmd afresh, and returns when the head counts the node as up.
func (w *worker) join(ctx context.Context) error {
	return agent.Until(ctx, "the head to take this node", w.tryToJoin)
}

func (w *worker) tryToJoin(ctx context.Context) error {
	if err := dialHead(ctx, w.pod.Config); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	w.daemons.Stop(filepath.Base(w.program))
	if err := w.clearRecord(ctx); err != nil {
		return err
	}
	description, drain := describe(w.pod.Node), w.drain
	if drain != "" {
		description += " State=DRAIN" // It must take no job before its reason is back.
	}
	server := fmt.Sprintf("%s:%d", w.pod.Config.Head, w.pod.Config.ControllerPort)
	if err := w.daemons.Start(w.program, "-D", "-c", "-Z", "-N", w.pod.Node.Name, "--conf-server", server,
		"--conf", description); err != nil {
		return err
	}
	return agent.Until(ctx, "slurmd to register", func(ctx context.Context) error {
		record, err := w.record(ctx)
		if err != nil {
			return err
		}
		if !record.up() {
			return fmt.Errorf("its state is %q", record.fields["State"])
		}
		changes := []string{"NodeAddr=" + w.pod.Address}
		if drain != "" && record.drained() && record.reason == "" {
			changes = append(changes, "State=DRAIN", reason(drain))
		}
		if err := w.update(ctx, []string{w.pod.Node.Name}, changes...); err != nil {
			return err
		}
		return agent.WriteFile(upFile, nil, readable)
	})
}

// clearRecord readies what the head remembers of an earlier pod. Slurm keeps a node's first address and size, and would
// go on waiting for its jobs.
func (w *worker) clearRecord(ctx context.Context) error {
	record, err := w.record(ctx)
	if err != nil || !record.exists() {
		return err
	}
	if err := w.setDown(ctx, "NodeAddr="+w.pod.Address); err != nil || record.describes(w.pod.Node) {
		return err
	}
	return w.delete(ctx, []string{w.pod.Node.Name})
}

// setDown ends or requeues the node's jobs. It is up again when slurmd next registers, and still drained if it was.
func (w *worker) setDown(ctx context.Context, changes ...string) error {
	changes = append(changes, "State=DOWN", reason(cmp.Or(w.drain, reasonStopped)))
	return w.update(ctx, []string{w.pod.Node.Name}, changes...)
}

// record returns the head's record of this node, which is empty if it has none, and notes whether it is drained.
func (w *worker) record(ctx context.Context) (node, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	name := w.pod.Node.Name
	output, err := w.shell(ctx, "scontrol", "--all", "--oneliner", "show", "node", name)
	if strings.Contains(string(output), "Node "+name+" not found") {
		return node{}, nil
	}
	record := parseNodes(string(output))[name]
	switch {
	case err != nil:
		return node{}, err
	case !record.exists():
		return node{}, errors.New("scontrol printed no record of this node")
	case !record.drained():
		w.drain = ""
	case record.reason != "":
		w.drain = record.reason
	}
	return record, nil
}

// describe returns a node's line of slurm.conf, without its name.
func describe(wanted batch.Node) string {
	line := fmt.Sprintf("CPUs=%d RealMemory=%d Feature=%s", wanted.CPUs, wanted.MemoryMiB, wanted.Type)
	if wanted.GPUs > 0 {
		line += fmt.Sprintf(" Gres=gpu:%d", wanted.GPUs)
	}
	return line
}

func (n node) exists() bool { return n.fields != nil }

// describes reports whether the record has a pod's size and type.
func (n node) describes(wanted batch.Node) bool {
	gres, _, _ := strings.Cut(n.fields["Gres"], "(") // That starts "(null)", or a list of sockets.
	return n.fields["CPUTot"] == strconv.FormatInt(wanted.CPUs, 10) &&
		n.fields["RealMemory"] == strconv.FormatInt(wanted.MemoryMiB, 10) &&
		cmp.Or(gres, "gpu:0") == fmt.Sprintf("gpu:%d", wanted.GPUs) &&
		slices.Contains(strings.Split(n.fields["AvailableFeatures"], ","), wanted.Type)
}
