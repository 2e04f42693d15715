pub(super) mod format;
mod too_many_images;
mod unsupported_image_format;

pub const RULES: &[super::Rule] = &[too_many_images::RULE, unsupported_image_format::RULE];
