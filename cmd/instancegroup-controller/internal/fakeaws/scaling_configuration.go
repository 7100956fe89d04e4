package fakeaws

import (
	"cmp"
	"slices"
)

func (a *AWS) createConfiguration(f form) (markup, *refusal) {
	name := f.text("LaunchConfigurationName")
	launch, refused := readConfiguration(f)
	switch refused = cmp.Or(checkLength("launchConfigurationName", name, 255), refused); {
	case refused != nil:
		return "", refused
	case a.state.Configurations[name] != nil:
		return "", bad("AlreadyExists", "Launch Configuration by this name already exists - "+
			"A launch configuration already exists with the name %s", name)
	case len(a.state.Configurations) >= 200:
		return "", bad("LimitExceeded", "You have reached the limit of 200 launch configurations.")
	case launch.Profile != "" && a.state.visibleProfile(launch.Profile) == nil:
		return "", invalid("Invalid IamInstanceProfile: %s", launch.Profile)
	}
	if failure := a.state.unlaunchable(launch); failure != "" {
		return "", invalid("%s", failure)
	}
	a.state.Configurations[name] = &launch
	return "", nil
}

func (a *AWS) describeConfigurations(f form) (markup, *refusal) {
	names := keys(a.state.Configurations)
	if wanted := f.texts("LaunchConfigurationNames.member"); len(wanted) > 0 {
		names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(wanted, name) })
	}
	return scalingPage(a, f, "LaunchConfigurations", names, 100, func(name string) markup {
		return field("LaunchConfigurationName", name) + a.state.Configurations[name].configurationMarkup()
	})
}

func (a *AWS) deleteConfiguration(f form) (markup, *refusal) {
	name := f.text("LaunchConfigurationName")
	if a.state.Configurations[name] == nil {
		return "", invalid("Launch configuration name not found - Launch configuration %s not found", name)
	}
	for _, g := range sorted(a.state.Groups) {
		if g.Source.Configuration == name {
			return "", bad("ResourceInUse",
				"Cannot delete launch configuration %s because it is attached to AutoScalingGroup %s", name, g.Name)
		}
	}
	delete(a.state.Configurations, name)
	return "", nil
}
