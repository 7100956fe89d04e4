// Package awssim runs the program fakeaws, which simulates the AWS account that examples/instancegroup names.
package awssim

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
)

// Account is a running simulation.
type Account struct {
	// Env holds NAME=value, and points an SDK at this account and at nothing else.
	Env []string

	process *exec.Cmd
}

// Start returns once the account is served, on a free port of that host's address. Its instances become Nodes in the
// kubeconfig's cluster. It runs until Close.
func Start(ctx context.Context, binary, host, kubeconfig string, flags ...string) (*Account, error) {
	flags = append([]string{"--listen=" + net.JoinHostPort(host, "0"), "--kubeconfig=" + kubeconfig}, flags...)
	process := exec.CommandContext(context.WithoutCancel(ctx), binary, flags...)
	process.Stderr = os.Stderr
	output, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("start the simulation of AWS: %w", err)
	}
	account := &Account{process: process}
	defer context.AfterFunc(ctx, func() { _ = process.Process.Kill() })()
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		if lines.Text() == "ready" {
			return account, nil
		}
		account.Env = append(account.Env, lines.Text())
	}
	account.Close()
	return nil, errors.Join(fmt.Errorf("the simulation of AWS ended with %s", process.ProcessState), lines.Err())
}

// Close ends the simulation, and leaves its Nodes as they are.
func (a *Account) Close() {
	_ = a.process.Process.Kill() // It may have ended already.
	_ = a.process.Wait()
}
