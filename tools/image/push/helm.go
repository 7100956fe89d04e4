package main

import (
	"encoding/json"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

const (
	helmConfigType types.MediaType = "application/vnd.cncf.helm.config.v1+json"
	helmChartType  types.MediaType = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
)

// helmArtifact is a chart as Helm stores it in a registry: Chart.yaml as JSON for a config, and the archive as a layer.
type helmArtifact struct {
	config, manifest []byte
	archive          v1.Layer
}

func newHelmArtifact(config, archive []byte) (v1.Image, error) {
	h := helmArtifact{config: config, archive: static.NewLayer(archive, helmChartType)}
	ofConfig, err := partial.Descriptor(static.NewLayer(config, helmConfigType))
	if err != nil {
		return nil, err
	}
	ofArchive, err := partial.Descriptor(h.archive)
	if err != nil {
		return nil, err
	}
	h.manifest, err = json.Marshal(v1.Manifest{
		SchemaVersion: 2, MediaType: types.OCIManifestSchema1, Config: *ofConfig, Layers: []v1.Descriptor{*ofArchive},
	})
	if err != nil {
		return nil, err
	}
	return partial.CompressedToImage(h)
}

func (h helmArtifact) MediaType() (types.MediaType, error) { return types.OCIManifestSchema1, nil }

func (h helmArtifact) RawConfigFile() ([]byte, error) { return h.config, nil }

func (h helmArtifact) RawManifest() ([]byte, error) { return h.manifest, nil }

func (h helmArtifact) LayerByDigest(v1.Hash) (partial.CompressedLayer, error) { return h.archive, nil }
