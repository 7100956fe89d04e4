package fakeaws

import (
	"cmp"
	"encoding/base64"
	"strings"
)

const maxUserData = 16 << 10

// readLaunch reads what templates and configurations have in common. They differ in a list's name and an error's code.
func readLaunch(f form, mappings, code string) (Launch, *refusal) {
	metadata := f.at("MetadataOptions")
	userData, err := base64.StdEncoding.DecodeString(f.text("UserData"))
	launch := Launch{
		Image: f.text("ImageId"), InstanceType: f.text("InstanceType"), KeyName: f.text("KeyName"), UserData: string(userData),
		MetadataEndpoint: metadata.text("HttpEndpoint"), MetadataTokens: metadata.text("HttpTokens"),
		MetadataTags: metadata.text("InstanceMetadataTags"), HopLimit: metadata.number("HttpPutResponseHopLimit"),
	}
	refused := cmp.Or(
		metadata.checkOneOf(code, "HttpEndpoint", "enabled", "disabled"),
		metadata.checkOneOf(code, "HttpTokens", "optional", "required"),
		metadata.checkRange(code, "HttpPutResponseHopLimit", 1, 64),
	)
	for _, mapping := range f.list(mappings) {
		ebs := mapping.at("Ebs")
		launch.Volumes = append(launch.Volumes, Volume{
			Device: mapping.text("DeviceName"), Type: ebs.text("VolumeType"), SnapshotID: ebs.text("SnapshotId"),
			Size: ebs.number("VolumeSize"), IOPS: ebs.number("Iops"), Throughput: ebs.number("Throughput"),
			Encrypted: ebs.flag("Encrypted"), DeleteOnTermination: ebs.flag("DeleteOnTermination"),
		})
		refused = cmp.Or(refused, ebs.checkRange(code, "VolumeSize", 1, 65536),
			ebs.checkOneOf(code, "VolumeType", "standard", "io1", "io2", "gp2", "gp3", "sc1", "st1"))
	}
	switch {
	case err != nil:
		refused = bad(code, "Invalid BASE64 encoding of user data.")
	case len(userData) > maxUserData:
		refused = bad(code, "User data is limited to %d bytes.", maxUserData)
	case f.has("KeyName") && launch.KeyName == "":
		refused = bad(code, "The key pair's name is empty.")
	}
	return launch, refused
}

func readTemplateData(f form) (Launch, *refusal) {
	launch, refused := readLaunch(f, "BlockDeviceMapping", invalidValue)
	launch.Profile = cmp.Or(f.text("IamInstanceProfile.Arn"), f.text("IamInstanceProfile.Name"))
	launch.SecurityGroups = f.texts("SecurityGroupId")
	launch.Tenancy, launch.Zone = f.text("Placement.Tenancy"), f.text("Placement.AvailabilityZone")
	launch.HostGroupARN = f.text("Placement.HostResourceGroupArn")
	launch.MarketType = f.text("InstanceMarketOptions.MarketType")
	launch.SpotPrice = f.text("InstanceMarketOptions.SpotOptions.MaxPrice")
	launch.Licenses = f.pluck("LicenseSpecification", "LicenseConfigurationArn")
	for _, specification := range f.list("TagSpecification") {
		kind, tags := specification.text("ResourceType"), specification.tags("Tag")
		if len(tags) == 0 || launch.Tags[kind] != nil {
			refused = cmp.Or(refused, bad(invalidValue, "The tag specification for '%s' is empty or repeated.", kind))
		}
		refused = cmp.Or(refused, checkTags(invalidValue, tags))
		launch.Tags = orEmpty(launch.Tags)
		launch.Tags[kind] = tags
	}
	return launch, refused
}

func readConfiguration(f form) (Launch, *refusal) {
	launch, refused := readLaunch(f, "BlockDeviceMappings.member", "ValidationError")
	launch.Profile, launch.SecurityGroups = f.text("IamInstanceProfile"), f.texts("SecurityGroups.member")
	launch.Tenancy, launch.SpotPrice = f.text("PlacementTenancy"), f.text("SpotPrice")
	return launch, refused
}

// spelling gives an element's name as a service spells it.
type spelling func(string) string

func asScaling(name string) string { return name }
func asEC2(name string) string     { return strings.ToLower(name[:1]) + name[1:] }

func (l Launch) sharedMarkup(spell spelling) markup {
	return join(optional(spell("ImageId"), l.Image), optional(spell("InstanceType"), l.InstanceType),
		optional(spell("UserData"), base64.StdEncoding.EncodeToString([]byte(l.UserData))),
		section(spell("MetadataOptions"), optional(spell("HttpEndpoint"), l.MetadataEndpoint),
			optional(spell("HttpTokens"), l.MetadataTokens), optional(spell("HttpPutResponseHopLimit"), l.HopLimit),
			optional(spell("InstanceMetadataTags"), l.MetadataTags)))
}

func (spell spelling) volume(v Volume) markup {
	return field(spell("DeviceName"), v.Device) + element(spell("Ebs"),
		optional(spell("VolumeType"), v.Type), optional(spell("SnapshotId"), v.SnapshotID), optional(spell("VolumeSize"), v.Size),
		optional(spell("Iops"), v.IOPS), optional(spell("Throughput"), v.Throughput),
		optionalFlag(spell("Encrypted"), v.Encrypted), optionalFlag(spell("DeleteOnTermination"), v.DeleteOnTermination))
}

func (l Launch) templateMarkup() markup {
	profile := optional("name", l.Profile)
	if strings.HasPrefix(l.Profile, "arn:") {
		profile = field("arn", l.Profile)
	}
	return join(l.sharedMarkup(asEC2), optional("keyName", l.KeyName), section("iamInstanceProfile", profile),
		items("securityGroupIdSet", l.SecurityGroups, escaped), items("blockDeviceMappingSet", l.Volumes, spelling(asEC2).volume),
		section("placement", optional("tenancy", l.Tenancy), optional("availabilityZone", l.Zone),
			optional("hostResourceGroupArn", l.HostGroupARN)),
		section("instanceMarketOptions", optional("marketType", l.MarketType),
			section("spotOptions", optional("maxPrice", l.SpotPrice))),
		items("licenseSet", l.Licenses, func(arn string) markup { return field("licenseConfigurationArn", arn) }),
		items("tagSpecificationSet", keys(l.Tags), func(kind string) markup {
			return field("resourceType", kind) + tagSet(l.Tags[kind])
		}))
}

func (l Launch) configurationMarkup() markup {
	return join(l.sharedMarkup(asScaling), field("KeyName", l.KeyName), optional("IamInstanceProfile", l.Profile),
		members("SecurityGroups", l.SecurityGroups, escaped), members("BlockDeviceMappings", l.Volumes, spelling(asScaling).volume),
		optional("PlacementTenancy", l.Tenancy), optional("SpotPrice", l.SpotPrice), timestamp("CreatedTime", longAgo))
}

func (l Launch) isSpot() bool { return l.MarketType == "spot" || l.SpotPrice != "" }

// unlaunchable returns EC2's words for why it would not run an instance, or "".
func (s *State) unlaunchable(l Launch) string {
	switch profile := s.visibleProfile(l.Profile); {
	case s.Images[l.Image] == nil:
		return "The image id '[" + l.Image + "]' does not exist"
	case s.InstanceTypes[l.InstanceType] == nil:
		return "The instance type '" + l.InstanceType + "' does not exist"
	case l.Profile != "" && profile == nil:
		return "Value (" + l.Profile + ") for parameter iamInstanceProfile.arn is invalid. Invalid IAM Instance Profile ARN"
	case l.Profile != "" && profile.Role == "":
		return "IAM Instance Profile \"" + l.Profile + "\" has no associated IAM Roles"
	}
	for _, id := range l.SecurityGroups {
		if s.SecurityGroups[id] == nil {
			return "The security group '" + id + "' does not exist"
		}
	}
	return ""
}
