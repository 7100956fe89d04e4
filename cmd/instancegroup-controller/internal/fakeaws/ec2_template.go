package fakeaws

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
)

var templateName = regexp.MustCompile(`^[a-zA-Z0-9().\-/_]{3,128}$`)

func (s *State) templateWithID(id string) *Template {
	for _, template := range s.Templates {
		if template.ID == id {
			return template
		}
	}
	return nil
}

// template finds the one that a request names.
func (s *State) template(f form) (*Template, *refusal) {
	id, name := f.text("LaunchTemplateId"), f.text("LaunchTemplateName")
	switch {
	case (id == "") == (name == ""):
		return nil, bad("InvalidParameterCombination", "Specify either the launch template ID or the name, but not both.")
	case s.Templates[name] != nil:
		return s.Templates[name], nil
	case name != "":
		return nil, noSuchTemplate(name)
	case s.templateWithID(id) == nil:
		return nil, bad("InvalidLaunchTemplateId.NotFound", "The specified launch template, with template ID %s, does not exist.", id)
	}
	return s.templateWithID(id), nil
}

func noSuchTemplate(name string) *refusal {
	return cmp.Or(checkTemplateName(name), bad("InvalidLaunchTemplateName.NotFoundException",
		"The specified launch template, with template name %s, does not exist.", name))
}

func checkTemplateName(name string) *refusal {
	if templateName.MatchString(name) {
		return nil
	}
	return bad("InvalidLaunchTemplateName.MalformedException",
		"A launch template name must be between 3 and 128 characters, and may contain letters, numbers, and - ( ) . / _.")
}

// version finds one by its number, $Latest or $Default.
func (t *Template) version(name string) (Version, *refusal) {
	number, _ := strconv.ParseInt(name, 10, 64)
	switch name {
	case "$Latest":
		return t.Latest(), nil
	case "$Default", "":
		number = t.Default
	}
	if at := slices.IndexFunc(t.Versions, func(v Version) bool { return v.Number == number }); at >= 0 {
		return t.Versions[at], nil
	}
	return Version{}, bad("InvalidLaunchTemplateId.VersionNotFound",
		"Could not find launch template version %s for template %s.", name, t.ID)
}

func onTemplate(act func(*AWS, *Template, form) (markup, *refusal)) action {
	return func(a *AWS, f form) (markup, *refusal) {
		template, refused := a.state.template(f)
		if refused != nil {
			return "", refused
		}
		return act(a, template, f)
	}
}

func (t *Template) identity() markup {
	return field("launchTemplateId", t.ID) + field("launchTemplateName", t.Name)
}

func (t *Template) markup() markup {
	return join(t.identity(), timestamp("createTime", longAgo), field("defaultVersionNumber", t.Default),
		field("latestVersionNumber", t.Latest().Number), tagSet(t.Tags))
}

func (t *Template) versionMarkup(v Version) markup {
	return join(t.identity(), timestamp("createTime", longAgo), field("versionNumber", v.Number),
		field("defaultVersion", v.Number == t.Default), optional("versionDescription", v.Description),
		element("launchTemplateData", v.templateMarkup()))
}

func (t *Template) addFrom(f form) *refusal {
	if len(f.text("VersionDescription")) > 255 {
		return bad(invalidValue, "A version's description can have at most 255 characters.")
	}
	if len(f.text("ClientToken")) > 128 {
		return bad(invalidValue, "A client token can have at most 128 characters.")
	}
	launch, refused := readTemplateData(f.at("LaunchTemplateData"))
	if refused == nil {
		t.add(launch, f.text("VersionDescription"))
	}
	return refused
}

func (a *AWS) createTemplate(f form) (markup, *refusal) {
	t := &Template{ID: a.newID("lt"), Name: f.text("LaunchTemplateName"), Default: 1, Tags: f.tags("TagSpecification.1.Tag")}
	if refused := cmp.Or(checkTemplateName(t.Name), checkTags(invalidValue, t.Tags), t.addFrom(f)); refused != nil {
		return "", refused
	}
	if a.state.Templates[t.Name] != nil {
		return "", bad("InvalidLaunchTemplateName.AlreadyExistsException", "Launch template name already in use.")
	}
	a.state.Templates[t.Name] = t
	return element("launchTemplate", t.markup()), nil
}

func (a *AWS) describeTemplates(f form) (markup, *refusal) {
	templates, unknown := chosen(a.state.Templates, f.texts("LaunchTemplateName"))
	if unknown != "" {
		return "", noSuchTemplate(unknown)
	}
	return listing[*Template]{
		name: "launchTemplates", least: 1, most: 200, write: (*Template).markup,
		attributes: func(t *Template) map[string]string { return map[string]string{"launch-template-name": t.Name} },
	}.answer(a, f, templates)
}

func (*AWS) modifyTemplate(t *Template, f form) (markup, *refusal) {
	version, refused := t.version(f.text("SetDefaultVersion"))
	if refused == nil {
		t.Default = version.Number
	}
	return element("launchTemplate", t.markup()), refused
}

func (a *AWS) deleteTemplate(t *Template, _ form) (markup, *refusal) {
	delete(a.state.Templates, t.Name)
	return element("launchTemplate", t.markup()), nil
}

func (*AWS) createVersion(t *Template, f form) (markup, *refusal) {
	if f.has("SourceVersion") {
		return "", bad("InvalidAction", "The fake cannot inherit from a source version.")
	}
	refused := t.addFrom(f)
	return element("launchTemplateVersion", t.versionMarkup(t.Latest())), refused
}

func (a *AWS) describeVersions(t *Template, f form) (markup, *refusal) {
	var versions []Version
	for _, name := range f.texts("LaunchTemplateVersion") {
		version, refused := t.version(name)
		if refused != nil {
			return "", refused
		}
		versions = append(versions, version)
	}
	if versions == nil {
		versions = slices.Clone(t.Versions)
		slices.Reverse(versions)
	}
	return listing[Version]{
		name: "launchTemplateVersionSet", least: 1, most: 200, write: t.versionMarkup,
		attributes: func(v Version) map[string]string {
			return map[string]string{"is-default-version": strconv.FormatBool(v.Number == t.Default)}
		},
	}.answer(a, f, versions)
}

// deleteVersions succeeds as a call even if it deletes nothing, and lists what it did not delete.
func (*AWS) deleteVersions(t *Template, f form) (markup, *refusal) {
	names := f.texts("LaunchTemplateVersion")
	if len(names) == 0 || len(names) > 200 {
		return "", bad(invalidValue, "Specify between 1 and 200 versions.")
	}
	t.issued = max(t.issued, t.Latest().Number)
	var deleted, kept markup
	for _, name := range names {
		version, refused := t.version(name)
		outcome := t.identity() + field("versionNumber", name)
		switch {
		case refused != nil:
			kept += element("item", outcome, element("responseError",
				field("code", "launchTemplateVersionDoesNotExist"), field("message", "The launch template version does not exist.")))
		case version.Number == t.Default:
			kept += element("item", outcome, element("responseError",
				field("code", "unexpectedError"), field("message", "The default version cannot be deleted.")))
		default:
			t.Versions = slices.DeleteFunc(t.Versions, func(v Version) bool { return v.Number == version.Number })
			deleted += element("item", outcome)
		}
	}
	return element("successfullyDeletedLaunchTemplateVersionSet", deleted) +
		element("unsuccessfullyDeletedLaunchTemplateVersionSet", kept), nil
}
