package integration_test

import (
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// theLease is the predecessor's too, so that the two never act together.
func theLease() Object {
	return Leases.Named("068b0003.cloud.redhat.com").In(home)
}

// configuredBy is the chart's command, with that config file.
func configuredBy(file string) testbed.Command {
	command := release.Command(binary)
	command.Env = append(command.Env, "CLOWDER_CONFIG_PATH="+Must(filepath.Abs(file)), "AWS_EC2_METADATA_DISABLED=true")
	return command
}

// crash kills the shared controller, and frees its Lease so that the next need not wait.
func crash() {
	GinkgoHelper()
	shared.Kill()
	theLease().Remove()
}
