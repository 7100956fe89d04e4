package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"
)

var localImage = regexp.MustCompile(regexp.QuoteMeta(localPrefix) + `([a-z-]+)`)

// chart is a packaged one.
type chart struct {
	upload
	appVersion string
	// images holds its default images, as "repository:tag".
	images []string
}

// readChart returns a chart whose default images start with prefix.
func readChart(file, prefix string) (chart, error) {
	var description, values []byte
	archive, err := repack(file, func(path string, content []byte) []byte {
		switch _, inChart, _ := strings.Cut(path, "/"); inChart {
		case "Chart.yaml":
			description = content
		case "values.yaml":
			values = content
			return bytes.ReplaceAll(content, []byte(localPrefix), []byte(prefix))
		}
		return content
	})
	if err != nil {
		return chart{}, err
	}
	config, err := yaml.YAMLToJSON(description)
	if err != nil {
		return chart{}, err
	}
	var metadata struct{ Name, Version, AppVersion string }
	if err := yaml.Unmarshal(config, &metadata); err != nil {
		return chart{}, err
	}
	if metadata.Name == "" || metadata.Version == "" {
		return chart{}, errors.New("it has no Chart.yaml with a name and a version")
	}
	// A chart has its controller's name, as the image does, so it needs a folder of its own.
	read := chart{upload: upload{name: "charts/" + metadata.Name + ":" + metadata.Version}, appVersion: metadata.AppVersion}
	for _, match := range localImage.FindAllSubmatch(values, -1) {
		read.images = append(read.images, string(match[1])+":"+metadata.AppVersion)
	}
	read.artifact, err = newHelmArtifact(config, archive)
	return read, err
}

// checkTags refuses an image of another version. The Slurm images are built apart, so they may be left from any build.
func (c chart) checkTags(images []upload) error {
	for _, image := range images {
		if !strings.HasSuffix(image.name, ":"+c.appVersion) {
			return fmt.Errorf("the image %s is not of the charts' version, %s: run `make slurm-images` again", image.name, c.appVersion)
		}
	}
	return nil
}

// repack returns a copy of a gzipped tar file, with each of its files passed through edit.
func repack(file string, edit func(path string, content []byte) []byte) ([]byte, error) {
	packed, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	var repacked bytes.Buffer
	zipped := gzip.NewWriter(&repacked)
	reader, writer := tar.NewReader(unzipped), tar.NewWriter(zipped)
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			err = errors.Join(writer.Close(), zipped.Close())
			return repacked.Bytes(), err
		} else if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(reader)
		if err != nil {
			return nil, err
		}
		content = edit(header.Name, content)
		header.Size = int64(len(content))
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(content); err != nil {
			return nil, err
		}
	}
}
