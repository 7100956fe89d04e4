package pbs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

var errNoPBS = errors.New("the image has no PBS in " + execDirectory + ": use an image that has, or give the controller an " +
	"init image that has, with --pbsproSchema-init-container-image")

// install gives the container PBS, and tells it where the server is.
func install(pod agent.Pod) error {
	if err := provide(batch.ShareDirectory, filepath.Dir(execDirectory)); err != nil {
		return err
	}
	// They open the reserved ports by which PBS trusts a user's commands.
	for _, program := range []string{"pbs_iff", "pbs_rcp"} {
		if err := os.Chmod(execDirectory+"/sbin/"+program, 0o755|fs.ModeSetuid); err != nil {
			return err
		}
	}
	if err := linkCommands(execDirectory+"/bin", "/usr/bin"); err != nil {
		return err
	}
	return agent.WriteFile("/etc/pbs.conf", []byte(pbsConf(pod)), 0o644)
}

// provide copies what the init image left in the share, unless the image has a PBS of its own: the files of two
// versions do not work together.
func provide(share, opt string) error {
	const witness = "/pbs/sbin/pbs_mom"
	switch {
	case exists(opt + witness):
		return nil
	case !exists(share + witness):
		return errNoPBS
	}
	if err := agent.CopyTree(share+"/pbs", opt+"/pbs"); err != nil || !exists(share+"/postgres") {
		return err
	}
	// PBS finds a PostgreSQL of its own, and that one's libraries, under this name.
	return errors.Join(agent.CopyTree(share+"/postgres", opt+"/postgres"), link(opt+"/postgres", opt+"/pbs/pgsql"))
}

// linkCommands puts PBS's commands where a job, and a shell that reads no profile, will find them.
func linkCommands(from, to string) error {
	commands, err := os.ReadDir(from)
	for _, command := range commands {
		// PBS's mpiexec would hide that of an MPI library later on the PATH.
		if name := command.Name(); name != "mpiexec" {
			err = errors.Join(err, link(filepath.Join(from, name), filepath.Join(to, name)))
		}
	}
	return err
}

// pbsConf names the node after its pod, also where the host's name is the machine's.
func pbsConf(pod agent.Pod) string {
	onHead := 0
	if pod.IsHead() {
		onHead = 1
	}
	return fmt.Sprintf(`PBS_SERVER=%[1]s
PBS_EXEC=%[2]s
PBS_HOME=%[3]s
PBS_CORE_LIMIT=unlimited
PBS_LEAF_NAME=%[4]s
PBS_MOM_NODE_NAME=%[4]s
PBS_START_SERVER=%[5]d
PBS_START_SCHED=%[5]d
PBS_START_COMM=%[5]d
PBS_START_MOM=1
`, pod.Config.Head, execDirectory, homeOf(pod), pod.Node.Name, onHead)
}
