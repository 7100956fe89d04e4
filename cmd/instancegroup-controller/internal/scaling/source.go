package scaling

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/internal/children"
)

const latestVersion = "$Latest"

// launches is what AWS holds of a group's launch template or configurations.
type launches struct {
	// template is the newest version of the group's template, if it is to use one.
	template *cloud.TemplateVersion
	// attached is the configuration that the Auto Scaling group names, and recorded the one that the status names.
	attached, recorded *cloud.Launch
	history            history
}

func (l launches) inUse() *cloud.Launch {
	if l.template != nil {
		return &l.template.Launch
	}
	return l.attached
}

func discoverLaunches(ctx context.Context, aws cloud.Reader, group *v1alpha1.InstanceGroup, f *findings) (l launches, err error) {
	var source cloud.Source
	if f.group != nil {
		source = f.group.Source
	}
	if source.Configuration != "" {
		if l.attached, err = aws.LaunchConfiguration(ctx, source.Configuration); err != nil {
			return l, err
		}
	}
	if f.templated {
		for _, name := range templateCandidates(f.owner, group, source.Template) {
			if l.template, err = aws.LatestTemplateVersion(ctx, name); err != nil || l.template != nil {
				break
			}
		}
	} else if name := group.Status.ActiveLaunchConfigurationName; isStamped(f.owner, name) {
		l.recorded, err = aws.LaunchConfiguration(ctx, name)
	}
	l.history = discoverHistory(ctx, aws, group, f, l.template)
	return l, err
}

// templateCandidates lists where the group's template may be, in order. One with a name that we would not give is
// taken only at takeover: later it means that someone has repointed the group.
func templateCandidates(owner names.Owner, group *v1alpha1.InstanceGroup, attached string) []string {
	recorded := group.Status.ActiveLaunchTemplateName
	candidates := slices.DeleteFunc([]string{recorded, attached, newTemplateName(owner, group)},
		func(name string) bool { return !isStamped(owner, name) })
	if attached != "" && !isStamped(owner, attached) && (recorded == attached || group.Status.Launch.Inputs == "") {
		candidates = append(candidates, attached)
	}
	return candidates
}

// newTemplateName is the same on every try, so a crash cannot leave two templates.
func newTemplateName(owner names.Owner, group *v1alpha1.InstanceGroup) string {
	return owner.Stamped(group.CreationTimestamp.Time)
}

func isStamped(owner names.Owner, name string) bool {
	_, ours := owner.StampOf(name)
	return ours
}

// keepTemplate returns the source that matches the intent, or adds the step towards one.
func (d *decision) keepTemplate() (source cloud.Source, settled bool) {
	latest := d.launches.template
	var differences []string
	switch {
	case latest == nil:
		differences = []string{"type"}
	case latest.Description == d.describeVersion(latest.Number):
		// We made it from this very intent. Whatever AWS has rewritten in it must not start roll after roll.
		d.accept(reading{lifecycle: d.plan.Status.Lifecycle})
	default:
		differences = d.drift(&latest.Launch)
	}
	// Others may use a template that does not have our name, so it is never changed.
	ours := latest != nil && isStamped(d.owner, latest.TemplateName)
	if len(differences) == 0 {
		if ours && !latest.IsDefault {
			d.plan.Add(cloud.SetDefaultVersion{Template: latest.TemplateName, Number: latest.Number})
		}
		return cloud.Source{Template: latest.TemplateName, Version: latestVersion}, true
	}
	if !d.mayLaunchAnew(differences) {
		return source, false
	}
	if ours {
		description := d.describeVersion(latest.Number + 1)
		d.plan.Add(cloud.AddTemplateVersion{
			Template: latest.TemplateName, Description: description, Launch: d.intent.Launch,
			Token: children.Digest([]string{latest.TemplateID, description, d.intent.UserData}),
		})
	} else {
		name := newTemplateName(d.owner, d.subject.Group)
		d.plan.Add(cloud.CreateTemplate{Name: name, Description: d.describeVersion(1), Launch: d.intent.Launch})
	}
	return source, false
}

func (d *decision) describeVersion(number int64) string {
	return "Quintet " + d.intent.digest(fmt.Sprint(number))
}

// keepConfiguration is keepTemplate for launch configurations, of which each change makes a new one.
func (d *decision) keepConfiguration() (source cloud.Source, settled bool) {
	status := &d.plan.Status
	recorded := status.ActiveLaunchConfigurationName
	asked := recorded != "" && status.Launch.Made == d.intent.digest(recorded)
	if asked && d.launches.recorded != nil {
		d.accept(reading{lifecycle: status.Lifecycle})
		return cloud.Source{Configuration: recorded}, true
	}
	differences := []string{"type"}
	if d.launches.attached != nil {
		if differences = d.drift(d.launches.attached); len(differences) == 0 {
			status.ActiveLaunchConfigurationName = d.group.Source.Configuration
			return d.group.Source, true
		}
	}
	if d.launches.recorded != nil && len(d.drift(d.launches.recorded)) == 0 {
		return cloud.Source{Configuration: recorded}, true
	}

	if !d.mayLaunchAnew(differences) {
		return source, false
	}
	if !asked {
		// The name is stored first, so a crash cannot leave two.
		name := d.newConfigurationName()
		status.ActiveLaunchConfigurationName, status.Launch.Made, d.plan.RecordFirst = name, d.intent.digest(name), true
	}
	d.plan.Add(cloud.CreateLaunchConfiguration{Name: status.ActiveLaunchConfigurationName, Launch: d.intent.Launch})
	return source, false
}

// newConfigurationName returns a name that sorts after those in use, even within one second of them.
func (d *decision) newConfigurationName() string {
	at := d.subject.Now.Truncate(time.Second)
	taken := []string{d.plan.Status.ActiveLaunchConfigurationName}
	if d.group != nil {
		taken = append(taken, d.group.Source.Configuration)
	}
	for _, name := range taken {
		if stamp, ours := d.owner.StampOf(name); ours && !at.After(stamp) {
			at = stamp.Add(time.Second)
		}
	}
	return d.owner.Stamped(at)
}

// mayLaunchAnew reports whether new launch settings can be written. If so it stores the causes first, since AWS shows
// none once they are.
func (d *decision) mayLaunchAnew(causes []string) bool {
	if d.intent.err != nil {
		d.refuseUserData()
		return false
	}
	status := &d.plan.Status
	if drift := sets.List(sets.New(status.Drift...).Insert(causes...)); d.group != nil && !slices.Equal(drift, status.Drift) {
		status.Drift, d.plan.RecordFirst = drift, true
	}
	return true
}

// outdates returns the test for an instance that did not come from that source.
func (d *decision) outdates(current cloud.Source) func(cloud.Instance) bool {
	return func(instance cloud.Instance) bool {
		from, latest := instance.Source, d.launches.template
		if current.Template == "" {
			return from.Configuration != current.Configuration
		}
		// Only a number proves that the version is another.
		number, err := strconv.ParseInt(from.Version, 10, 64)
		return from.Template != current.Template || from.TemplateID != "" && from.TemplateID != latest.TemplateID ||
			err == nil && number != latest.Number
	}
}
