package batch

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
)

// Request is what the controller wants of a batch system.
type Request struct {
	Config Config `json:"config"`
	// Nodes names every node that has a pod or is to have one.
	Nodes []string `json:"nodes"`
	// Drain names those of them that are to take no new job.
	Drain []string `json:"drain,omitempty"`
	// Absent names those that have no ready pod. One that we have drained stays so until it has.
	Absent []string `json:"absent,omitempty"`
	// Fixed says that the configuration and the list of nodes are an earlier controller's, and cannot change.
	Fixed bool `json:"-"`
}

// RefusedError means that the batch system does not accept the settings.
type RefusedError struct {
	Cause string
}

func (e *RefusedError) Error() string { return e.Cause }

// Sync brings a batch system into line with a request, and returns its state afterwards. It can be repeated. It never
// resumes a node that an administrator has drained, and removes only nodes that are named as replicas are.
func Sync(ctx context.Context, system System, request Request) (Report, error) {
	var settingsFault string
	if !request.Fixed {
		err := system.Configure(ctx, request.Config)
		if refused, ok := errors.AsType[*RefusedError](err); ok {
			settingsFault = refused.Cause
		} else if err != nil {
			return Report{}, err
		}
	}
	report, err := system.Report(ctx)
	if err != nil {
		return report, err
	}
	if drain, resume, remove := request.changes(report); len(drain)+len(resume)+len(remove) > 0 {
		err = errors.Join(apply(ctx, system.Drain, drain), apply(ctx, system.Resume, resume))
		// One that cannot be removed yet stays in the report, which has it tried again.
		_ = apply(ctx, system.Remove, remove)
		if err == nil {
			report, err = system.Report(ctx)
		}
	}
	report.SettingsFault = settingsFault
	return report, err
}

func apply(ctx context.Context, change func(context.Context, []string) error, nodes []string) error {
	if len(nodes) == 0 {
		return nil
	}
	return change(ctx, nodes)
}

// Settled reports whether a batch system in that state needs no change.
func (r Request) Settled(report Report) bool {
	drain, resume, remove := r.changes(report)
	return len(drain)+len(resume)+len(remove) == 0
}

func (r Request) changes(report Report) (drain, resume, remove []string) {
	isReplica := regexp.MustCompile(`^` + regexp.QuoteMeta(r.Config.Cluster) + `-[a-z][-a-z0-9]*-[0-9]+$`).MatchString
	for _, name := range slices.Sorted(maps.Keys(report.Nodes)) {
		switch node, wanted, leaving := report.Nodes[name], slices.Contains(r.Nodes, name), slices.Contains(r.Drain, name); {
		case !wanted && isReplica(name) && !r.Fixed:
			remove = append(remove, name)
		case leaving && !node.Drained:
			drain = append(drain, name)
		case wanted && !leaving && node.Drained && node.Ours && !slices.Contains(r.Absent, name):
			resume = append(resume, name)
		}
	}
	return drain, resume, remove
}
