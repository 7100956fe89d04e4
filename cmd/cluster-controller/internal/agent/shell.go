package agent

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// outputGrace is how long a program's children may hold its output open after it has ended.
const outputGrace = time.Second

// Shell is the batch.Shell that runs commands in this container.
func Shell(ctx context.Context, command ...string) ([]byte, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr, cmd.WaitDelay = &complaint, outputGrace
	output, err := cmd.Output()
	if err != nil && (cmd.ProcessState == nil || !cmd.ProcessState.Success()) {
		return output, withOutput(fmt.Errorf("%s: %w", filepath.Base(command[0]), err), complaint.String())
	}
	return output, nil
}

func withOutput(err error, output string) error {
	if output = strings.TrimSpace(output); output == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, output)
}
