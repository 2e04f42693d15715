//! Which TLS certificates are trusted.

use std::path::Path;
use std::sync::Arc;

use ureq::tls::{Certificate, PemItem, RootCerts, TlsConfig};

use crate::Error;

#[derive(Clone, Default)]
pub enum Trust {
    /// The system's authorities, or those in `SSL_CERT_FILE`, and the public ones.
    #[default]
    Usual,
    Only(Vec<Certificate<'static>>),
    Anyone,
}

impl Trust {
    /// The authorities in a PEM file.
    pub fn in_file(path: &Path) -> Result<Self, Error> {
        let pem =
            std::fs::read(path).map_err(|cause| Error::cannot("read", path.display(), cause))?;
        let certificate = |item| {
            if let Ok(PemItem::Certificate(certificate)) = item { Some(certificate) } else { None }
        };
        let certificates: Vec<_> = ureq::tls::parse_pem(&pem).filter_map(certificate).collect();
        if certificates.is_empty() {
            return Err(Error::cannot(
                "use",
                path.display(),
                "it holds no certificate in PEM form",
            ));
        }
        Ok(Self::Only(certificates))
    }

    pub(super) fn config(&self) -> TlsConfig {
        #[expect(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds in a sixth of the time"
        )]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let roots = match self {
            Self::Usual => {
                // Add the bundled roots, since a slim container has no root certificates of its
                // own.
                let system = rustls_native_certs::load_native_certs().certs;
                system
                    .iter()
                    .chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS)
                    .map(|der| Certificate::from_der(der).to_owned())
                    .collect()
            }
            Self::Only(certificates) => certificates.clone(),
            Self::Anyone => Vec::new(),
        };
        TlsConfig::builder()
            .unversioned_rustls_crypto_provider(ring)
            .root_certs(RootCerts::from(roots))
            .disable_verification(matches!(self, Self::Anyone))
            .build()
    }
}
