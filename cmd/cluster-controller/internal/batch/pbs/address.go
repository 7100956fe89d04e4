package pbs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
)

const (
	hostsFile = "/etc/hosts"
	// momLock holds the process ID of a worker's MoM.
	momLock = workerHome + "/mom_priv/mom.lock"
	pinMark = " # the PBS server\n"
)

// resolve asks DNS for a pod's addresses, by the one of its names that is never in /etc/hosts.
func resolve(ctx context.Context, pod, domain string) ([]string, error) {
	addresses, err := net.DefaultResolver.LookupIP(ctx, "ip4", pod+"."+domain+".")
	var texts []string
	for _, address := range addresses {
		texts = append(texts, address.String())
	}
	return texts, err
}

// awaitOwnName keeps the server from learning the address of an earlier pod.
func awaitOwnName(ctx context.Context, pod agent.Pod, domain string) error {
	return agent.Until(ctx, "this pod's Service to resolve to it", func(ctx context.Context) error {
		addresses, err := resolve(ctx, pod.Node.Name, domain)
		if err == nil && !slices.Contains(addresses, pod.Address) {
			return fmt.Errorf("it resolves to %s", addresses)
		}
		return err
	})
}

// followHead holds a worker to one address of the head's until its MoM has been told of the next. A MoM that finds a new
// head by itself refuses its answer, which comes from a stranger's address, and never asks again.
func followHead(ctx context.Context, head, domain string) {
	pinned := ""
	for checks := time.Tick(checkInterval); ; {
		if addresses, _ := resolve(ctx, head, domain); len(addresses) > 0 && !slices.Contains(addresses, pinned) {
			err := pin(fmt.Sprintf("%[1]s\t%[2]s.%[2]s.%[3]s\t%[2]s", addresses[0], head, domain))
			if pinned != "" {
				err = errors.Join(err, reloadMoM())
			}
			if err != nil {
				slog.Warn("Could not follow the head to its new address", "cause", err)
			}
			pinned = addresses[0]
		}
		select {
		case <-ctx.Done():
			return
		case <-checks:
		}
	}
}

// pin writes in place, because the file is a mount point.
func pin(entry string) error {
	hosts, err := os.ReadFile(hostsFile)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(hostsFile, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	length, err := file.WriteString(withPin(string(hosts), entry))
	if err == nil {
		err = file.Truncate(int64(length))
	}
	return errors.Join(err, file.Close())
}

func withPin(hosts, entry string) string {
	var kept strings.Builder
	for line := range strings.Lines(hosts) {
		if !strings.HasSuffix(line, pinMark) {
			kept.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return kept.String() + entry + pinMark
}

// reloadMoM has it look up the head again, if it has started. Its jobs go on.
func reloadMoM() error {
	pid, err := readPID(momLock)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return syscall.Kill(pid, syscall.SIGHUP)
}
