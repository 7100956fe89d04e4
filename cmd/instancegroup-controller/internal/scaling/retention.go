package scaling

import (
	"context"
	"fmt"
	"slices"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// history lists a group's template versions or configurations, oldest first. It is read once after each change.
type history struct {
	// upTo names the one in use, and is empty if nothing was read.
	upTo           string
	versions       []int64
	configurations []string
	err            error
}

func discoverHistory(
	ctx context.Context, aws cloud.Reader, group *v1alpha1.InstanceGroup, f *findings, latest *cloud.TemplateVersion,
) (h history) {
	if latest != nil && isStamped(f.owner, latest.TemplateName) && latest.Number > int64(f.settings.Retention) {
		h.upTo = fmt.Sprintf("%s:%d", latest.TemplateName, latest.Number)
	} else if !f.templated && f.group != nil {
		h.upTo = f.group.Source.Configuration
	}
	switch {
	case h.upTo == "" || h.upTo == group.Status.Launch.Pruned:
		return history{}
	case latest != nil:
		h.versions, h.err = aws.TemplateVersionNumbers(ctx, latest.TemplateName)
		h.versions = slices.Sorted(slices.Values(h.versions))
	default:
		h.configurations, h.err = stampedNames(ctx, f.owner, aws.LaunchConfigurationNames)
	}
	return h
}

// stampedNames lists the owner's templates or configurations, oldest first.
func stampedNames(
	ctx context.Context,
	owner names.Owner,
	list func(context.Context, string) ([]string, error),
) ([]string, error) {
	all, err := list(ctx, owner.Base()+"-")
	return slices.DeleteFunc(slices.Sorted(slices.Values(all)), func(name string) bool { return !isStamped(owner, name) }), err
}

// prune deletes what retention does not keep, once the group is on its current source.
func (d *decision) prune() {
	h := d.launches.history
	if h.err != nil {
		d.plan.Notef("Old launch settings could not be listed: %v", h.err)
		return
	}
	var steps []provision.Step
	if old := allButLast(d.settings.Retention, h.versions); len(old) > 0 {
		latest := d.launches.template
		if old = slices.DeleteFunc(slices.Clone(old), func(number int64) bool { return number >= latest.Number }); len(old) > 0 {
			steps = append(steps, cloud.DeleteTemplateVersions{Template: latest.TemplateName, Numbers: old})
		}
	}
	for _, name := range allButLast(d.settings.Retention, h.configurations) {
		if name != d.group.Source.Configuration {
			steps = append(steps, cloud.DeleteLaunchConfiguration{Name: name})
		}
	}
	outstanding := false
	for _, step := range steps {
		outstanding = d.plan.Try(d.subject.Tried, step) || outstanding
	}
	if h.upTo != "" && !outstanding {
		d.plan.Status.Launch.Pruned = h.upTo
	}
}

func allButLast[T any](n int, items []T) []T { return items[:max(len(items)-n, 0)] }
