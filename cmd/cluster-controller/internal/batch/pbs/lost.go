package pbs

import (
	"context"
	"errors"
	"slices"
)

// failRequeueSeconds is our default for node_fail_requeue, whose own is over five minutes. A pod that has come back with a
// new address is of no use until the server has taken its old jobs back.
const failRequeueSeconds = "20"

func (s server) jobsOn(ctx context.Context, node string) ([]object, error) {
	jobs, err := s.jobs(ctx)
	return slices.DeleteFunc(jobs, func(job object) bool { return !slices.Contains(job.nodes(), node) }), err
}

// takeBack requeues jobs whose processes on a node have died, and deletes those that cannot run again.
//
// It leaves to node_fail_requeue those that the server will take back by itself: the ones that began on a node which it
// saw go down. If no MoM is there to confirm a forced rerun, OpenPBS does not run that job again until it restarts.
func (s server) takeBack(ctx context.Context, node object, jobs []object) error {
	seenToFail := node.inState("down") && !node.inState("state-unknown", "unresolvable")
	var err error
	for _, job := range jobs {
		switch {
		case !job.rerunnable():
			err = errors.Join(err, s.run(ctx, qdel, "-W", "force", job.name))
		case !seenToFail || job.nodes()[0] != node.name || job.attributes["job_state"] != "R":
			err = errors.Join(err, s.run(ctx, qrerun, "-W", "force", job.name))
		}
	}
	return err
}

// stillRunning picks from jobs those that are the same run of one of the earlier ones.
func stillRunning(jobs, earlier []object) []object {
	return slices.DeleteFunc(slices.Clone(jobs), func(job object) bool {
		return !slices.ContainsFunc(earlier, func(was object) bool {
			return was.name == job.name && was.attributes["stime"] == job.attributes["stime"]
		})
	})
}
