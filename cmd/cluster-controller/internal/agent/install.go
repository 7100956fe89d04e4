package agent

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const (
	// imageToolkit is Slurm's place in the toolkit image.
	imageToolkit = "/slurm"
	// Toolkit is the place of its copy, where it was linked to run.
	Toolkit = batch.ShareDirectory + imageToolkit
)

func install(share string) error {
	// An empty volume starts open to all, and root runs what is in this one.
	if err := os.Chmod(share, public); err != nil {
		return fmt.Errorf("the init container needs root: %w", err)
	}
	if err := replace(batch.ImageAgent, share); err != nil {
		return err
	}
	return replaceIfPresent(imageToolkit, share)
}

// installPBS leaves the image's /opt/pbs and /opt/postgres in the share, as pbs and postgres.
func installPBS(opt, share string) error {
	if err := replace(filepath.Join(opt, "pbs"), share); err != nil {
		return err
	}
	return replaceIfPresent(filepath.Join(opt, "postgres"), share)
}

func replaceIfPresent(source, share string) error {
	if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return replace(source, share)
}

// replace starts afresh, because an init container that runs again may have been cut short.
func replace(source, share string) error {
	target := filepath.Join(share, filepath.Base(source))
	resolved, err := filepath.EvalSymlinks(source)
	if err == nil {
		err = errors.Join(os.RemoveAll(target), CopyTree(resolved, target))
	}
	if err != nil {
		return fmt.Errorf("copying %s from the init container's image: %w", source, err)
	}
	return nil
}
