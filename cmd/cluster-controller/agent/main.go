// The cluster agent runs in every pod of a KubeCluster.
package main

import (
	"os"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch/pbs"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch/slurm"
)

func main() {
	os.Exit(agent.Main(os.Args[1:], map[string]agent.Kind{
		"slurm":  {Host: slurm.Host{}, System: slurm.New},
		"pbspro": {Host: pbs.Host{}, System: pbs.OnHead},
	}))
}
