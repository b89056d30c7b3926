//! Huge pages for big buffers.

/// Asks for 2 MB pages where Linux gives them only on request.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn prefer_huge_pages<T>(buffer: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let begin = buffer.as_mut_ptr().cast::<u8>();
    let skipped = begin.align_offset(HUGE_PAGE);
    let whole_pages = size_of_val(buffer).saturating_sub(skipped) / HUGE_PAGE;
    if whole_pages > 0 {
        // SAFETY: the range lies within `buffer`, and this advice never changes its contents.
        // Gain: HUGEGAIN
        unsafe { libc::madvise(begin.add(skipped).cast(), whole_pages * HUGE_PAGE, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_buffer: &mut [T]) {}
